import type { z } from 'zod';
import { describeIssue } from '../../lab/scenario';
import { Refusal } from '../errors';

const MAX_ISSUES_SHOWN = 5;

export function parseOrRefuse<Value>(schema: z.ZodType<Value>, body: unknown): Value {
  const { data, error } = schema.safeParse(body);
  if (!error) return data;
  throw new Refusal(400, error.issues.slice(0, MAX_ISSUES_SHOWN).map(describeIssue).join('; '));
}

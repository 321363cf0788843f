import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import type { z } from 'zod';
import { describeIssue } from '../../lab/scenario';

/** Adds the course's own settings from `.env` in the current folder. Real variables win. */
export function loadDotEnv(): void {
  if (!existsSync('.env')) return;
  for (const [name, value] of Object.entries(parse(readFileSync('.env')))) {
    if (['PORT', 'JAVA_HOME'].includes(name) || name.startsWith('KAFKA_'))
      process.env[name] ??= value;
  }
}

/** A blank variable counts as unset. An error names the variable, and never its value. */
export function parseEnvironment<Value>(
  schema: z.ZodType<Value>,
  environment: Partial<NodeJS.ProcessEnv>,
): Value {
  const filledIn = Object.entries(environment).filter(([, value]) => value?.trim());
  const { data, error } = schema.safeParse(Object.fromEntries(filledIn));
  if (error) throw new Error(error.issues.map(describeIssue).join('\n'));
  return data;
}

/** A list as people write one: with commas, semicolons or spaces. */
export function listIn(text: string): string[] {
  return text.match(/[^,;\s]+/g) ?? [];
}

import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { describeIssue } from '../lab/scenario';

export interface RunLimits {
  maxRuns: number;
  /** A run ends this long after the reader's last action. */
  idleMs: number;
  /** A run ends this long after its last stream closed. */
  reattachMs: number;
}

export interface Config {
  cacheDir: string;
  limits: RunLimits;
}

const seconds = z.coerce.number().positive().max(86_400);

const environmentSchema = z.object({
  KAFKA_LANES_CACHE_DIR: z.string().default(envPaths('kafka-lanes', { suffix: '' }).cache),
  KAFKA_LANES_MAX_RUNS: z.coerce.number().int().min(1).max(1_000).default(40),
  KAFKA_LANES_IDLE_SECONDS: seconds.default(600),
  KAFKA_LANES_REATTACH_SECONDS: seconds.default(60),
});

export function readConfig(environment: NodeJS.ProcessEnv = process.env): Config {
  const filledIn = Object.entries(environment).filter(([, value]) => value?.trim());
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(filledIn));
  if (error) throw new Error(error.issues.map(describeIssue).join('\n'));
  return {
    cacheDir: resolve(data.KAFKA_LANES_CACHE_DIR),
    limits: {
      maxRuns: data.KAFKA_LANES_MAX_RUNS,
      idleMs: data.KAFKA_LANES_IDLE_SECONDS * 1_000,
      reattachMs: data.KAFKA_LANES_REATTACH_SECONDS * 1_000,
    },
  };
}

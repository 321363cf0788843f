import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { MAX_BACKLOG } from '../../lab/lanes/backlog-limit';
import { listIn, parseEnvironment } from './environment';
import { readOutsideCluster, type OutsideCluster } from './outside-cluster';

export interface RunLimits {
  maxRuns: number;
  maxRunsPerReader: number;
  maxBacklog: number;
  maxDiskMb: number;
  /** A run ends this long after the reader's last action. */
  idleMs: number;
  /** A run ends this long after its last stream closed. */
  reattachMs: number;
}

export interface Config {
  cacheDir: string;
  /** Where the one reader's progress is kept. Null if the site may have other readers. */
  progressDir: string | null;
  /** The address that the site listens on. */
  host: string;
  /** Unset if the first free port from the default upwards will do. */
  port?: number;
  /** The origins at which a proxy or a DNS name offers the site. */
  publicOrigins: string[];
  /** Whether readers can be on other machines. */
  isShared: boolean;
  accessCode: string | null;
  limits: RunLimits;
  outside: OutsideCluster | null;
}

export const DEFAULT_PORT = 3000;
export const USUAL_MAX_RUNS = 120;

export const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '::1'];

const seconds = z.coerce.number().positive().max(86_400);
const count = (max: number): z.ZodNumber => z.coerce.number().int().min(1).max(max) as z.ZodNumber;
const origin = z
  .url({ protocol: /^https?$/, error: 'give a whole address, such as https://kafka.example.com' })
  .refine(
    (url) => URL.canParse(url) && new URL(url).pathname === '/',
    'the course cannot be served under a path',
  )
  .transform((url) => new URL(url).origin);

const port = z
  .string()
  .refine(
    (text) => /^\s*\d+\s*$/.test(text) && Number(text) <= 65_535,
    'a port is a whole number from 0 to 65535',
  )
  .transform(Number);

const environmentSchema = z.object({
  PORT: port.optional(),
  KAFKA_LANES_HOST: z.string().trim().toLowerCase().optional(),
  KAFKA_LANES_PUBLIC_URL: z.string().transform(listIn).pipe(z.array(origin)).default([]),
  KAFKA_LANES_ACCESS_CODE: z.string().max(200).optional(),
  KAFKA_LANES_MAX_RUNS: count(1_000).default(USUAL_MAX_RUNS),
  KAFKA_LANES_MAX_BACKLOG: count(MAX_BACKLOG).optional(),
  KAFKA_LANES_MAX_DISK_MB: count(1e6).default(2_000),
  KAFKA_LANES_IDLE_SECONDS: seconds.default(600),
  KAFKA_LANES_REATTACH_SECONDS: seconds.default(60),
});

/** All that the checker needs. The settings of an outside cluster are never even read for it. */
export function readFolders(
  environment: Partial<NodeJS.ProcessEnv> = process.env,
): Record<'cacheDir' | 'dataDir', string> {
  const { KAFKA_LANES_CACHE_DIR: cacheDir, XDG_DATA_HOME: dataHome } = environment;
  const usual = envPaths('kafka-lanes', { suffix: '' });
  return {
    cacheDir: resolve(cacheDir?.trim() ? cacheDir : usual.cache),
    dataDir: dataHome?.trim() ? resolve(dataHome, 'kafka-lanes') : resolve(usual.data),
  };
}

export function readConfig(environment: Partial<NodeJS.ProcessEnv> = process.env): Config {
  const set = parseEnvironment(environmentSchema, environment);
  // Even a loopback host counts: it is named when a proxy or a tunnel brings others to it.
  const isShared = set.KAFKA_LANES_HOST !== undefined || set.KAFKA_LANES_PUBLIC_URL.length > 0;
  const { cacheDir, dataDir } = readFolders(environment);
  return {
    cacheDir,
    // Nobody sets an access code for themselves alone.
    progressDir: isShared || set.KAFKA_LANES_ACCESS_CODE ? null : dataDir,
    host: set.KAFKA_LANES_HOST ?? '127.0.0.1',
    port: set.PORT,
    publicOrigins: set.KAFKA_LANES_PUBLIC_URL,
    isShared,
    accessCode: set.KAFKA_LANES_ACCESS_CODE ?? null,
    limits: {
      maxRuns: set.KAFKA_LANES_MAX_RUNS,
      maxRunsPerReader: isShared ? 10 : Infinity,
      // Backlogs are written in turn, so one reader's large one would hold up the whole class.
      maxBacklog: set.KAFKA_LANES_MAX_BACKLOG ?? (isShared ? 100_000 : MAX_BACKLOG),
      maxDiskMb: set.KAFKA_LANES_MAX_DISK_MB,
      idleMs: set.KAFKA_LANES_IDLE_SECONDS * 1_000,
      reattachMs: set.KAFKA_LANES_REATTACH_SECONDS * 1_000,
    },
    outside: readOutsideCluster(environment),
  };
}

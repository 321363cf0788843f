import { z } from 'zod';
import type { Target } from '../kafka/target';
import { listIn, parseEnvironment } from './environment';
import { readTlsFiles } from './tls-files';

export type OutsideCluster = Pick<Target, 'connection' | 'topicPrefix' | 'replicationFactor'>;

/** A scheme is allowed, as in Kafka's own listener lists. A user name or password is not. */
const BROKER = /^(?:(plaintext|ssl|sasl_plaintext|sasl_ssl):\/\/)?([\w.-]+)(?::(\d{1,5}))?\/?$/i;

const schema = z.object({
  KAFKA_BROKERS: z
    .string()
    .transform(listIn)
    .pipe(z.array(z.string().regex(BROKER, 'write each broker as host:port')).min(1)),
  KAFKA_TLS: z.string().trim().pipe(z.stringbool()).optional(),
  KAFKA_TLS_CA_FILE: z.string().trim().optional(),
  KAFKA_TLS_CERT_FILE: z.string().trim().optional(),
  KAFKA_TLS_KEY_FILE: z.string().trim().optional(),
  KAFKA_TLS_KEY_PASSPHRASE: z.string().optional(),
  KAFKA_SASL_MECHANISM: z
    .string()
    .transform((name) => name.trim().toLowerCase().replaceAll('_', '-'))
    .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512']))
    .optional(),
  KAFKA_SASL_USERNAME: z.string().trim().optional(),
  KAFKA_SASL_PASSWORD: z.string().optional(),
  KAFKA_TOPIC_PREFIX: z
    .string()
    .trim()
    .regex(/^[a-zA-Z0-9][\w.-]{0,49}$/, 'use up to 50 letters, digits, ".", "_" and "-"')
    .default('kafka-lanes-'),
  KAFKA_REPLICATION_FACTOR: z.coerce
    .number()
    .int()
    .refine(
      (factor) => factor === -1 || (factor >= 1 && factor <= 9),
      'use 1 to 9, or -1 for the cluster’s default',
    )
    .default(-1),
});

const SASL_VARIABLES = [
  'KAFKA_SASL_MECHANISM',
  'KAFKA_SASL_USERNAME',
  'KAFKA_SASL_PASSWORD',
] as const;

/** No mechanism is assumed: PLAIN would send the password to a cluster that never asked for it. */
function readSasl(set: z.output<typeof schema>): Target['connection']['sasl'] {
  const { KAFKA_SASL_USERNAME: username, KAFKA_SASL_PASSWORD: password } = set;
  const mechanism = set.KAFKA_SASL_MECHANISM;
  if (mechanism && username && password) return { mechanism, username, password };
  const missing = SASL_VARIABLES.filter((name) => !set[name]);
  if (missing.length === SASL_VARIABLES.length) return undefined;
  throw new Error(missing.map((name) => `${name}: needed with the other SASL settings`).join('\n'));
}

export function readOutsideCluster(environment: Partial<NodeJS.ProcessEnv>): OutsideCluster | null {
  if (!environment.KAFKA_BROKERS?.trim()) return null;
  const set = parseEnvironment(schema, environment);
  const parts = set.KAFKA_BROKERS.map((broker) => BROKER.exec(broker) ?? []);
  const tlsFiles = readTlsFiles(set);
  const impliesTls = tlsFiles !== null || parts.some(([, scheme]) => /ssl$/i.test(scheme ?? ''));
  return {
    connection: {
      brokers: parts.map(([, , host, port = '9092']) => `${host}:${port}`),
      ssl: (set.KAFKA_TLS ?? impliesTls) && (tlsFiles ?? true),
      sasl: readSasl(set),
    },
    topicPrefix: set.KAFKA_TOPIC_PREFIX,
    replicationFactor: set.KAFKA_REPLICATION_FACTOR,
  };
}

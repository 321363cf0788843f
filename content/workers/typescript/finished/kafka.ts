import { readFileSync } from 'node:fs';
import kafkajs, { type Kafka, type KafkaConfig, type Producer } from 'kafkajs';
import './codecs.js';
import './kafkajs-fixes.js';
import { optional, required, type Settings } from './settings.js';

function tls(): KafkaConfig['ssl'] {
  const [ca, cert, key] = ['CA', 'CERT', 'KEY'].map((part) => {
    const file = optional(`KAFKA_TLS_${part}_FILE`);
    return file && readFileSync(file, 'utf8');
  });
  const choice = optional('KAFKA_TLS')?.toLowerCase() ?? 'false';
  if (choice !== 'true' && choice !== 'false') throw new Error('KAFKA_TLS must be true or false.');
  return ca || cert || choice === 'true' ? { ca, cert, key } : false;
}

function sasl(): KafkaConfig['sasl'] {
  const mechanism = optional('KAFKA_SASL_MECHANISM')?.toLowerCase();
  if (!mechanism) return undefined;
  if (mechanism !== 'plain' && mechanism !== 'scram-sha-256' && mechanism !== 'scram-sha-512')
    throw new Error('KAFKA_SASL_MECHANISM must be plain, scram-sha-256 or scram-sha-512.');
  const [username, password] = [required('KAFKA_SASL_USERNAME'), required('KAFKA_SASL_PASSWORD')];
  return { mechanism, username, password } as KafkaConfig['sasl'];
}

/** Each client needs its own, because clients that share one also share a cache of offsets. */
export function createKafka({ service }: Settings): Kafka {
  return new kafkajs.Kafka({
    clientId: optional('WORKER_ID') ?? service,
    brokers: required('KAFKA_BROKERS').match(/[^,\s]+/g) ?? [],
    ssl: tls(),
    sasl: sasl(),
    connectionTimeout: 5_000,
    logLevel: kafkajs.logLevel.WARN,
  });
}

export async function connectProducer(settings: Settings): Promise<Producer> {
  const producer = createKafka(settings).producer({
    allowAutoTopicCreation: false,
    // This is murmur2, which places a key as Java's clients do.
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  return producer;
}

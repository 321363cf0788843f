import type KafkaJs from 'kafkajs';
import { acceptEncodedBatches, reuseAnsweredFrames } from './batch-requests';
import { checkProgressOnceAMillisecond } from './consuming';
import { keepReasonsForRefusedTopics } from './creating';
import { letMembersVanish } from './leaving';
import { ignoreErrorsOfUnnamedTopics } from './metadata';
import { require } from './modules';
import { stopIdleTimers } from './requests';

// The course's own patches to KafkaJS are all in this folder. The version is pinned, so its internals hold still.
// `npm run bench -- patches` measures each one that is here for speed.
// A module must be replaced before any other loads it, so the order matters.
acceptEncodedBatches();
keepReasonsForRefusedTopics();
checkProgressOnceAMillisecond();
stopIdleTimers();
ignoreErrorsOfUnnamedTopics();
reuseAnsweredFrames();
letMembersVanish();

export const kafkajs = require('kafkajs') as typeof KafkaJs;

/** The connection pool under every client. KafkaJS publishes its type but hides its factory. */
export function createCluster(kafka: KafkaJs.Kafka): KafkaJs.Cluster {
  const factories = kafka as unknown as Record<symbol, (options: object) => KafkaJs.Cluster>;
  const key = Object.getOwnPropertySymbols(kafka).find(
    ({ description }) => description === 'private:Kafka:createCluster',
  );
  const cluster =
    key && factories[key]?.({ allowAutoTopicCreation: false, metadataMaxAge: 300_000 });
  if (!cluster) throw new Error('This version of KafkaJS has no cluster factory.');
  return cluster;
}

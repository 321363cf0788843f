import { execFileSync } from 'node:child_process';
import kafkajs, { type Consumer, type Producer } from 'kafkajs';
import { lanesSettingsSchema } from '@/lib/lab/lanes/definition';
import { untilItWorks } from '@/lib/server/kafka/until';
import { summarise } from '@/lib/server/meter/latency';
import { atRandom, runArrivals } from '@/lib/server/mail/arrivals';
import { encodeMail, type Mail } from '@/lib/server/mail/mail';
import { Pacer } from '@/lib/server/mail/pacer';
import { nowMs } from '@/lib/server/meter/clock';
import { bareKafka } from './bare-broker';
import { known } from './report';

const { backlog, capacityPerSecond, urgentShare, urgentPerSecond, seed } =
  lanesSettingsSchema.parse({});
const CAPACITY_BY_TOPIC = {
  shared: capacityPerSecond,
  high: capacityPerSecond * urgentShare,
  normal: capacityPerSecond * (1 - urgentShare),
};
const CHUNK_RECORDS = 500;

export interface BareFigures {
  startMs: number;
  oneTopicIdleP50Ms: number;
  twoLanesIdleP50Ms: number;
  fillMs: number;
  kcatFillMs: number;
}

function bulkValues(from: number, count: number): string[] {
  const createdAtMs = Math.floor(nowMs());
  return Array.from({ length: count }, (_, at) =>
    encodeMail({ clientId: 'newsletter', createdAtMs, sequence: from + at }),
  );
}

async function send(producer: Producer, topics: string[], values: string[]): Promise<void> {
  const messages = values.map((value) => ({ value }));
  await producer.sendBatch({ topicMessages: topics.map((topic) => ({ topic, messages })) });
}

async function consume(
  address: string,
  topic: string,
  perSecond: number,
  onSent: (mail: Mail) => void,
): Promise<Consumer> {
  const consumer = bareKafka(address).consumer({
    groupId: topic,
    maxWaitTimeInMs: 200,
    maxBytesPerPartition: 32 * 1024,
  });
  const pacer = new Pacer();
  const pace = { handlerMs: 1_000 / capacityPerSecond, slotMs: 1_000 / perSecond };
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({
    autoCommitInterval: 250,
    eachMessage: async ({ message }) => {
      const mail = JSON.parse(String(message.value)) as Mail;
      await pacer.take(pace, mail.createdAtMs);
      onSent(mail);
    },
  });
  return consumer;
}

/** The lab's work in one plain script: the same topics, trickle, handler and backlog. */
export async function measureBareLanes(
  address: string,
  warmUpMails: number,
  idleMails: number,
): Promise<BareFigures> {
  const latenciesMs: Record<string, number[]> = { shared: [], high: [], normal: [] };
  const topics = Object.keys(CAPACITY_BY_TOPIC);
  const admin = bareKafka(address).admin();
  const producer = bareKafka(address).producer({
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });

  const startedAtMs = nowMs();
  await admin.connect();
  await admin.createTopics({ topics: topics.map((topic) => ({ topic })), waitForLeaders: false });
  for (const topic of topics) {
    await untilItWorks(() => admin.fetchTopicOffsets(topic), { withinMs: 10_000 });
  }
  const [, ...consumers] = await Promise.all([
    producer.connect(),
    ...Object.entries(CAPACITY_BY_TOPIC).map(([topic, perSecond]) =>
      consume(address, topic, perSecond, (mail) => {
        if (mail.clientId === 'accounts' && mail.sequence >= warmUpMails)
          latenciesMs[topic]?.push(nowMs() - mail.createdAtMs);
      }),
    ),
  ]);
  const startMs = nowMs() - startedAtMs;

  const idle = new AbortController();
  let sequence = 0;
  await runArrivals(atRandom(urgentPerSecond, seed), idle.signal, (createdAtMs) => {
    const value = encodeMail({ clientId: 'accounts', sequence, createdAtMs });
    if (++sequence > warmUpMails + idleMails) idle.abort();
    else void send(producer, ['shared', 'high'], [value]);
  }).catch((error: unknown) => {
    if (!idle.signal.aborted) throw error;
  });

  const fillStartedAtMs = nowMs();
  for (let written = 0; written < backlog; written += CHUNK_RECORDS) {
    await send(producer, ['shared', 'normal'], bulkValues(written, CHUNK_RECORDS));
  }
  const fillMs = nowMs() - fillStartedAtMs;

  const input = bulkValues(0, backlog).join('\n');
  await Promise.all([admin, producer, ...consumers].map((client) => client.disconnect()));
  const kcatStartedAtMs = nowMs();
  for (const topic of ['shared', 'normal']) {
    execFileSync('kcat', ['-P', '-b', address, '-t', topic], { input });
  }

  return {
    kcatFillMs: nowMs() - kcatStartedAtMs,
    startMs,
    fillMs,
    oneTopicIdleP50Ms: known(summarise(latenciesMs.shared ?? [])?.p50Ms),
    twoLanesIdleP50Ms: known(summarise(latenciesMs.high ?? [])?.p50Ms),
  };
}

import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { EachMessagePayload } from 'kafkajs';
import type { CommitPolicy } from '../../../lab/commits/state';
import type { Lane } from '../../../lab/lane';
import { messageOf } from '../../errors';
import { createProducer, type Connection } from '../../kafka/clients';
import { Member } from '../../kafka/member';
import { POLICY_HANDLERS, type Steps } from './policies';

// This worker is a process of its own, so that a crash is a real SIGKILL, with no catch or finally.

export interface WorkerJob extends Lane {
  connection: Connection;
  policy: CommitPolicy;
  deadLetterTopic: string;
  providerUrl: string;
}

/** First told once it has joined its group. */
export interface WorkerStatus {
  offsetInHand: number | null;
}

const BACK_OFF_MS = 200;
const LEAVE_DEADLINE_MS = 2_000;

// If the channel closes first, nothing is left to wait for, and the process ends.
const [job] = (await once(process, 'message')) as [WorkerJob];
const { connection, topic, groupId } = job;
const stopping = new AbortController();
const { signal } = stopping;
// The callback keeps a closed channel from being an error.
const tell = (status: WorkerStatus): unknown => process.send?.(status, () => undefined);

const producer = createProducer(connection);
// The group waits this long for a killed member before it lets the next one take over.
const config = { groupId, rebalanceTimeout: 1_000, sessionTimeout: 6_000 };
const member = new Member(connection, config, (error) => {
  if (signal.aborted) return;
  console.error(error.message);
  process.exit(1);
});
const { consumer } = member;

function stepsFor(record: EachMessagePayload): Steps {
  const { message, partition } = record;
  const { key, value, offset } = message;
  return {
    mailId: String(key),
    async send(options) {
      const body = JSON.stringify(JSON.parse(String(value)));
      const headers = options && { 'Idempotency-Key': options.idempotencyKey };
      const answer = await fetch(job.providerUrl, { method: 'POST', headers, body, signal });
      if (!answer.ok)
        throw new Error(`The provider refused: ${answer.status} ${answer.statusText}`);
    },
    commit: () => consumer.commitOffsets([{ topic, partition, offset: `${Number(offset) + 1}` }]),
    backOff: () => delay(BACK_OFF_MS, undefined, { signal }).then(() => record.heartbeat()),
    async park(reason) {
      const messages = [{ key, value, headers: { reason: messageOf(reason) } }];
      await producer.connect();
      await producer.send({ topic: job.deadLetterTopic, messages });
    },
  };
}

function stop(): void {
  stopping.abort();
  setTimeout(() => process.exit(), LEAVE_DEADLINE_MS);
  void member.stop().finally(() => process.exit());
}

// The channel closes however the lab server ends. Ctrl-C is the launcher's to act on.
process.on('disconnect', stop).on('SIGINT', () => undefined);
if (!process.connected) process.exit();

await consumer.connect();
await consumer.subscribe({ topic, fromBeginning: true });
consumer.on(consumer.events.GROUP_JOIN, () => tell({ offsetInHand: null }));
await consumer.run({
  autoCommit: false,
  eachMessage: async (record) => {
    tell({ offsetInHand: Number(record.message.offset) });
    await POLICY_HANDLERS[job.policy](stepsFor(record));
    tell({ offsetInHand: null });
  },
});

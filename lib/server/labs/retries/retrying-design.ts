import type { Producer } from 'kafkajs';
import { laneOf, startLane, type Delivery, type Lane, type Worker } from '../../../lab/lane';
import { flatOut } from '../../../lab/pace';
import { CALL_MS, type RetryPolicy } from '../../../lab/retries/state';
import { TryLater } from '../../mail/handler';
import { sequenceIn } from '../../mail/mail';
import { RunningDesign } from '../../mail/running-design';
import type { RunContext } from '../../meter/run-context';
import { RETRY_HANDLERS, type Steps } from './policies';

const HEARTBEAT_EVERY_MS = 500;

/** A lane with one worker, and under `retry-topic` a second topic with a worker of its own. */
export function retryingDesign(
  policy: RetryPolicy,
  context: RunContext,
  producer: Producer,
  onRefused: (sequence: number) => void,
): RunningDesign {
  const lane = laneOf(`${context.scope.prefix}.${policy}.resets`, 1);
  const retryLane = laneOf(`${lane.topic}.retry`, 1);
  const lanes: [Lane, ...Lane[]] = policy === 'in-place' ? [lane] : [lane, retryLane];

  function stepsFor(record: Delivery, worker: Worker): Steps {
    const { key, value, headers } = record.message;
    return {
      dueAtMs: Number(headers?.dueAtMs ?? 0),
      async trySend() {
        try {
          await worker.send(record);
          return true;
        } catch (error) {
          if (!(error instanceof TryLater)) throw error;
          onRefused(sequenceIn(value));
          return false;
        }
      },
      async waitUntil(atMs) {
        while (Date.now() < atMs) {
          await context.scope.pause(Math.min(HEARTBEAT_EVERY_MS, atMs - Date.now()));
          await record.heartbeat().catch(() => undefined);
        }
      },
      async writeToRetryTopic({ dueAtMs }) {
        const messages = [{ key, value, headers: { dueAtMs: String(dueAtMs) } }];
        await producer.send({ topic: retryLane.topic, messages });
      },
    };
  }

  const retrying = (worker: Worker): Worker => ({
    ...worker,
    send: (record) => RETRY_HANDLERS[policy](stepsFor(record, worker)),
  });
  return new RunningDesign(
    context,
    {
      lanes,
      route: ({ user }) => ({ topic: lane.topic, key: user }),
      consume: ({ urgent }) =>
        Promise.all(lanes.map((own, at) => startLane(own, urgent.slice(at, at + 1).map(retrying)))),
    },
    { urgent: lanes.map(() => ({ pace: flatOut(CALL_MS), isIdleOnPurpose: true })) },
  );
}

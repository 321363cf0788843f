import type { EachBatchPayload } from 'kafkajs';
import pLimit from 'p-limit';
import { KINDS } from '../../kind';
import { pooledQueues, type Brief, type RaceDesign, type Rig, type Send } from '../design';

export function weightedShares(brief: Brief): RaceDesign {
  const queues = pooledQueues(brief);

  async function work(send: Send, { connect }: Rig): Promise<void> {
    // #region design
    const weights = { urgent: 3, bulk: 1 };
    // One turn at a time, in the order asked. An empty lane never asks.
    const takeTurn = pLimit(1);

    async function inTurns(fetch: EachBatchPayload, weight: number): Promise<void> {
      const waiting = [...fetch.batch.messages];
      while (waiting.length > 0 && fetch.isRunning()) {
        await takeTurn(async () => {
          for (const message of waiting.splice(0, weight)) {
            await send({ message });
            fetch.resolveOffset(message.offset);
          }
        });
        await fetch.commitOffsetsIfNecessary();
        await fetch.heartbeat();
      }
    }
    // #endregion

    for (const kind of KINDS) {
      const { topic, groupId } = queues[kind];
      const consumer = await connect({ groupId });
      await consumer.subscribe({ topic, fromBeginning: true });
      await consumer.run({
        autoCommitInterval: 250,
        eachBatchAutoResolve: false,
        eachBatch: (fetch) => inTurns(fetch, weights[kind]),
      });
    }
  }

  return {
    title: 'Weighted shares',
    queues: [queues.urgent, queues.bulk],
    route: (kind, user) => ({ topic: queues[kind].topic, key: user }),
    consume: (rig) => Promise.all(rig.workers.map((send) => work(send, rig))),
  };
}

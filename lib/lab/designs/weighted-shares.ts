import type { EachBatchPayload } from 'kafkajs';
import pLimit from 'p-limit';
import { pooled, pooledLanes, type Design, type Service } from '../design';
import { KINDS } from '../kind';
import type { Worker } from '../lane';

export function weightedShares(service: Service): Design {
  const { route, ...lanes } = pooledLanes(service);

  async function work({ connect, send, onFailure }: Worker): Promise<void> {
    // #region design
    const weights = { urgent: 3, bulk: 1 };
    // One turn at a time, in the order asked. An empty lane never asks.
    const takeTurn = pLimit(1);

    async function inTurns(fetch: EachBatchPayload, weight: number): Promise<void> {
      const waiting = [...fetch.batch.messages];
      while (waiting.length > 0 && fetch.isRunning()) {
        await takeTurn(async () => {
          for (const message of waiting.splice(0, weight)) {
            await send({ ...fetch, ...fetch.batch, message }).catch(onFailure);
            fetch.resolveOffset(message.offset);
          }
        });
        await fetch.commitOffsetsIfNecessary();
        await fetch.heartbeat();
      }
    }
    // #endregion

    for (const kind of KINDS) {
      const { topic, groupId } = lanes[kind];
      const consumer = await connect({ groupId });
      await consumer.subscribe({ topic, fromBeginning: true });
      await consumer.run({
        autoCommitInterval: 500,
        eachBatchAutoResolve: false,
        eachBatch: (fetch) => inTurns(fetch, weights[kind]),
      });
    }
  }

  return {
    title: 'Weighted shares',
    lanes: [lanes.urgent, lanes.bulk],
    route,
    consume: (workers) => Promise.all(pooled(workers).map(work)),
  };
}

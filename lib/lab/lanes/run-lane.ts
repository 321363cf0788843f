import type { HireWorkers, Lane, Worker } from './design';

async function work(topic: string, { consumer, handle, onFailure }: Worker): Promise<void> {
  // #region worker
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({
    autoCommitInterval: 250,
    eachMessage: async (record) => {
      try {
        await handle(record);
      } catch (error) {
        // Not rethrown, so the offset is committed and the lane moves.
        onFailure(error);
      }
    },
  });
  // #endregion
}

/** Resolves once the lane's workers are reading. They go on until the run ends. */
export async function runLane(lane: Lane, hire: HireWorkers): Promise<void> {
  const workers = await hire(lane);
  await Promise.all(workers.map((worker) => work(lane.topic, worker)));
}

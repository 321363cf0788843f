import { pooled, pooledLanes, type Design, type Service } from '../design';
import { read, type Worker } from '../lane';

export function oneConsumer(service: Service): Design {
  const { urgent, bulk, route } = pooledLanes(service);
  const { groupId } = bulk;

  // #region design
  async function work(worker: Worker): Promise<void> {
    const consumer = await worker.connect({ groupId, maxBytesPerPartition: 8_192 });
    await read(consumer, [urgent.topic, bulk.topic], worker);
  }
  // #endregion

  return {
    title: 'One consumer, two topics',
    lanes: [{ ...urgent, groupId }, bulk],
    route,
    consume: (workers) => Promise.all(pooled(workers).map(work)),
  };
}

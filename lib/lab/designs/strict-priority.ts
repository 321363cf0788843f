import { pooled, pooledLanes, type Design, type Service } from '../design';
import { read, type Delivery, type Worker } from '../lane';

export function strictPriority(service: Service): Design {
  const { urgent, bulk, route } = pooledLanes(service);

  // #region design
  async function work(worker: Worker): Promise<void> {
    // A paused consumer looks again only this often. The default is 5 s.
    const maxWaitTimeInMs = 25;
    const low = await worker.connect({ groupId: bulk.groupId, maxWaitTimeInMs });
    await read(low, [bulk.topic], worker);

    let whenQuiet: ReturnType<typeof setTimeout> | undefined;
    const high = await worker.connect({ groupId: urgent.groupId });
    high.on(high.events.END_BATCH_PROCESS, ({ payload }) => {
      // A slow fetch is quiet too, so it must also have left nothing behind.
      if (payload.offsetLag !== '0') return;
      whenQuiet = setTimeout(() => low.resume([{ topic: bulk.topic }]), 20);
    });
    function send(record: Delivery): Promise<void> {
      clearTimeout(whenQuiet);
      low.pause([{ topic: bulk.topic }]);
      return worker.send(record);
    }
    await read(high, [urgent.topic], { ...worker, send });
  }
  // #endregion

  return {
    title: 'Strict priority',
    lanes: [urgent, bulk],
    route,
    consume: (workers) => Promise.all(pooled(workers).map(work)),
  };
}

import { read } from '../../queue';
import { pooledQueues, type Brief, type RaceDesign, type Rig, type Send } from '../design';

export function oneConsumer(brief: Brief): RaceDesign {
  const queues = pooledQueues(brief);
  const { urgent, bulk } = queues;
  const { groupId } = bulk;

  // #region design
  async function work(send: Send, { connect }: Rig): Promise<void> {
    const consumer = await connect({ groupId, maxBytesPerPartition: 8_192 });
    await read(consumer, [urgent.topic, bulk.topic], send);
  }
  // #endregion

  return {
    title: 'One consumer, two topics',
    queues: [{ ...urgent, groupId }, bulk],
    route: (kind, user) => ({ topic: queues[kind].topic, key: user }),
    consume: (rig) => Promise.all(rig.workers.map((send) => work(send, rig))),
  };
}

import { groups } from 'd3-array';
import type { ICustomPartitioner, Message, Producer } from 'kafkajs';
import { kafkajs } from './patches';

export interface Position {
  partition: number;
  offset: number;
}

/** Tells where each record was stored. KafkaJS itself reports only each partition's first offset. */
export interface PlacingProducer {
  send(records: (Message & { topic: string })[]): Promise<Position[]>;
}

export async function connectPlacingProducer(
  connect: (createPartitioner: ICustomPartitioner) => Promise<Producer>,
  createPartitioner: ICustomPartitioner = kafkajs.Partitioners.DefaultPartitioner,
): Promise<PlacingProducer> {
  const partitionOf = new WeakMap<Message, number>();
  const choose = createPartitioner();
  const producer = await connect(() => (args) => {
    const partition = choose(args);
    partitionOf.set(args.message, partition);
    return partition;
  });

  const send: PlacingProducer['send'] = async (records) => {
    const topicMessages = groups(records, ({ topic }) => topic).map(([topic, messages]) => ({
      topic,
      messages,
    }));
    const answers = await producer.sendBatch({ topicMessages });
    const nextOffsets = new Map(
      answers.map(({ topicName, partition, baseOffset }) => [
        `${topicName} ${partition}`,
        Number(baseOffset),
      ]),
    );
    return records.map((record) => {
      const partition = partitionOf.get(record) ?? NaN;
      const offset = nextOffsets.get(`${record.topic} ${partition}`) ?? NaN;
      nextOffsets.set(`${record.topic} ${partition}`, offset + 1);
      return { partition, offset };
    });
  };
  return { send };
}

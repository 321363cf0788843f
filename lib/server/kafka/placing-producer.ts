import type { ICustomPartitioner, Message, Producer } from 'kafkajs';
import { kafkajs } from './patches';

export interface Position {
  partition: number;
  offset: number;
}

/** Tells where each record was stored. KafkaJS itself reports only each partition's first offset. */
export class PlacingProducer {
  private constructor(
    private readonly producer: Producer,
    private readonly partitionOf: WeakMap<Message, number>,
  ) {}

  static async connect(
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
    return new PlacingProducer(producer, partitionOf);
  }

  async send(topic: string, messages: Message[]): Promise<Position[]> {
    const receipts = await this.producer.send({ topic, messages });
    const nextOffsets = new Map(
      receipts.map(({ partition, baseOffset }) => [partition, Number(baseOffset)]),
    );
    return messages.map((message) => {
      const partition = this.partitionOf.get(message) ?? NaN;
      const offset = nextOffsets.get(partition) ?? NaN;
      nextOffsets.set(partition, offset + 1);
      return { partition, offset };
    });
  }
}

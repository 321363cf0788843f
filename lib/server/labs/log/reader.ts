import { setTimeout as delay } from 'node:timers/promises';
import type { Consumer } from 'kafkajs';
import { read, type Delivery, type Lane } from '../../../lab/lane';
import { LOG_PARTITIONS, type ReaderName } from '../../../lab/log/state';
import type { Position } from '../../kafka/placing-producer';
import type { Scope } from '../../kafka/scope';

/** Slow enough for the eye to follow a cursor. */
const READ_MS = 220;

/** A consumer group of one, which remembers the order in which it read. */
export class Reader {
  readonly lane: Lane;
  isReading = true;
  /** Whether a rewind has taken it back over something that it had read. */
  hasRewound = false;
  /** Since the last rewind. */
  read: Position[] = [];
  /** How many messages there were at the last rewind. */
  backlogAtStart = 0;
  private consumer: Consumer | undefined;

  constructor(
    readonly name: ReaderName,
    topic: string,
    private readonly scope: Scope,
  ) {
    this.lane = { topic, groupId: `${scope.prefix}.${name}`, partitions: LOG_PARTITIONS };
  }

  async start(): Promise<void> {
    const send = async ({ partition, message }: Delivery): Promise<void> => {
      // The list is taken before the wait, so that a record in hand during a rewind stays in the old pass.
      const pass = this.read;
      await delay(READ_MS);
      pass.push({ partition, offset: Number(message.offset) });
    };
    const { topic, groupId } = this.lane;
    // Small fetches make it visibly take turns between its partitions.
    this.consumer = (await this.scope.member({ groupId, maxBytesPerPartition: 2_048 })).consumer;
    await read(this.consumer, [topic], { send, onFailure: this.scope.fail });
  }

  setReading(isReading: boolean): void {
    this.isReading = isReading;
    this.consumer?.[isReading ? 'resume' : 'pause']([{ topic: this.lane.topic }]);
  }

  rewind(messageCount: number): void {
    const { topic } = this.lane;
    const { consumer } = this;
    if (consumer) {
      // #region rewind
      for (let partition = 0; partition < LOG_PARTITIONS; partition += 1) {
        consumer.seek({ topic, partition, offset: '0' });
      }
      // #endregion
    }
    this.hasRewound ||= this.read.length > 0;
    this.read = [];
    this.backlogAtStart = messageCount;
  }
}

import { setTimeout as delay } from 'node:timers/promises';
import type { Delivery, Lane } from '../../../lab/lane';
import { LOG_PARTITIONS, type ReaderName } from '../../../lab/log/state';
import type { Position } from '../../kafka/placing-producer';
import { SMALL_FETCHES, Workers } from '../../mail/workers';
import type { Scope } from '../../runs/scope';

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
  private readonly workers: Workers;

  constructor(
    readonly name: ReaderName,
    topic: string,
    private readonly scope: Scope,
  ) {
    this.lane = { topic, groupId: `${scope.prefix}.${name}`, partitions: LOG_PARTITIONS };
    this.workers = new Workers(scope, [this.lane], SMALL_FETCHES);
  }

  async start(): Promise<void> {
    const send = async ({ partition, message }: Delivery): Promise<void> => {
      // The list is taken before the wait, so that a record in hand during a rewind stays in the old pass.
      const { read } = this;
      await delay(READ_MS);
      read.push({ partition, offset: Number(message.offset) });
    };
    await this.workers.add(this.lane, [{ send, onFailure: this.scope.fail }]);
  }

  setReading(isReading: boolean): void {
    this.isReading = isReading;
    this.workers.setPaused(!isReading);
  }

  rewind(messageCount: number): void {
    const { topic } = this.lane;
    for (const { consumer } of this.workers.members) {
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

import type { TopicPartition } from 'kafkajs';
import { prototypeOf } from './modules';

interface Runner {
  running: boolean;
  consumerGroup: {
    hasSeekOffset(place: TopicPartition): boolean;
    resolveOffset(place: TopicPartition & { offset: string }): void;
    isPaused(topic: string, partition: number): boolean;
  };
  eachMessage(record: object): Promise<void>;
  heartbeat(): Promise<void>;
  autoCommitOffsetsIfNecessary(): Promise<void>;
  processEachMessage(
    this: Runner,
    batch: TopicPartition & { messages: { offset: string }[] },
  ): Promise<void>;
}

/**
 * After every record, a consumer looks for a seek, a heartbeat and a commit, with a JSON key, five promises
 * and two BigInts. This looks once a millisecond, which saves CPU. A handler that
 * throws gets no commit of the records before it, and no record has a `pause`; the labs need neither.
 */
export function checkProgressOnceAMillisecond(): void {
  const runner = prototypeOf<Runner>('kafkajs/src/consumer/runner', 'processEachMessage');
  runner.processEachMessage = async function ({ topic, partition, messages }): Promise<void> {
    const { consumerGroup: group } = this;
    const heartbeat = (): Promise<void> => this.heartbeat();
    const isCutShort = (): boolean => !this.running || group.hasSeekOffset({ topic, partition });
    if (isCutShort()) return;
    let checkedAtMs = 0;
    for (const message of messages) {
      await this.eachMessage({ topic, partition, message, heartbeat });
      if (Date.now() === checkedAtMs && message !== messages.at(-1)) continue;
      checkedAtMs = Date.now();
      group.resolveOffset({ topic, partition, offset: message.offset });
      await heartbeat();
      await this.autoCommitOffsetsIfNecessary();
      if (group.isPaused(topic, partition) || isCutShort()) return;
    }
  };
}

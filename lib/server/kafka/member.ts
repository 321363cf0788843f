import type { Consumer } from 'kafkajs';
import { createConsumer } from './clients';

/** A consumer that can be stopped at any moment, and that knows which partitions it owns. */
export class Member {
  readonly consumer: Consumer;
  /** Null before the first join, and during a rebalance. */
  partitions: number[] | null = null;
  private joining: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(
    address: string,
    groupId: string,
    onCrash: (error: Error) => void,
    fetchBytes?: number,
  ) {
    const consumer = createConsumer(address, groupId, fetchBytes);
    const { CRASH, GROUP_JOIN, REBALANCING } = consumer.events;
    // `run()` resolves even when the join failed; only this event tells.
    consumer.on(CRASH, ({ payload }) => onCrash(payload.error));
    consumer.on(REBALANCING, () => (this.partitions = null));
    consumer.on(GROUP_JOIN, ({ payload }) => {
      this.partitions = Object.values(payload.memberAssignment).flat();
    });

    // A disconnect while `run()` is joining leaves the consumer running, so stop() waits for these.
    const tracked = <Args extends unknown[]>(call: (...args: Args) => Promise<void>) => {
      return (...args: Args): Promise<void> => {
        if (this.isStopped) return Promise.reject(new Error('The consumer was stopped.'));
        const result = call(...args);
        this.joining = Promise.allSettled([this.joining, result]);
        return result;
      };
    };
    this.consumer = {
      ...consumer,
      connect: tracked(consumer.connect.bind(consumer)),
      subscribe: tracked(consumer.subscribe.bind(consumer)),
      run: tracked(consumer.run.bind(consumer)),
    };
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.joining;
    await this.consumer.disconnect();
  }
}

/** True once every member has joined and the partitions are spread over them, each owned once. */
export function isSettled(members: Member[], partitionCount: number): boolean {
  const owned = members.flatMap((member) => member.partitions ?? []);
  const fairShare = Math.ceil(partitionCount / members.length);
  return (
    members.every(({ partitions }) => partitions !== null && partitions.length <= fairShare) &&
    owned.length === partitionCount &&
    new Set(owned).size === partitionCount
  );
}

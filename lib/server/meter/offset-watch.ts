import { setTimeout as delay } from 'node:timers/promises';
import type { Admin } from 'kafkajs';
import { FRAME_INTERVAL_MS } from '../../lab/frame';
import type { PartitionOffsets } from '../../lab/offsets';
import { fetchPartitionOffsets } from '../kafka/offsets';
import type { Scope } from '../runs/scope';

const STALE_AFTER_MS = 2_000;

interface Subscription {
  topic: string;
  groupId: string;
}

/** Asks the broker for a run's offsets a few times a second, never two questions at once. */
export class OffsetWatch {
  private readonly readings = new Map<Subscription, { atMs: number; offsets: PartitionOffsets[] }>();

  private constructor(
    private readonly admin: Admin,
    private readonly subscriptions: Subscription[],
  ) {}

  static async start(scope: Scope, subscriptions: Subscription[]): Promise<OffsetWatch> {
    const watch = new OffsetWatch(await scope.pollingAdmin(), subscriptions);
    await watch.poll();
    scope.background(async () => {
      for (;;) {
        await Promise.all([watch.poll(), delay(FRAME_INTERVAL_MS)]);
        scope.signal.throwIfAborted();
      }
    });
    return watch;
  }

  /** Null when the broker has not answered lately: an old figure must not pass for a live one. */
  latest(subscription: Subscription): PartitionOffsets[] | null {
    const reading = this.readings.get(subscription);
    return reading && performance.now() - reading.atMs < STALE_AFTER_MS ? reading.offsets : null;
  }

  private async poll(): Promise<void> {
    for (const subscription of this.subscriptions) {
      const offsets = await fetchPartitionOffsets(this.admin, subscription).catch(() => null);
      if (offsets) this.readings.set(subscription, { atMs: performance.now(), offsets });
    }
  }
}

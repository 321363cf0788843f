import { setTimeout as delay } from 'node:timers/promises';
import { FRAME_INTERVAL_MS } from '../../lab/frame';
import type { PartitionOffsets } from '../../lab/offsets';
import type { OffsetReader, Subscription } from '../kafka/offsets';
import type { Scope } from '../runs/scope';

const STALE_AFTER_MS = 2_000;

/** Asks the broker for a run's offsets a few times a second, never two questions at once. */
export class OffsetWatch {
  private reading: PartitionOffsets[][] = [];
  private readAtMs = -Infinity;

  private constructor(
    private readonly reader: OffsetReader,
    private readonly subscriptions: Subscription[],
  ) {}

  static async start(scope: Scope, subscriptions: Subscription[]): Promise<OffsetWatch> {
    const watch = new OffsetWatch(await scope.offsetReader(), subscriptions);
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
    if (performance.now() - this.readAtMs > STALE_AFTER_MS) return null;
    return this.reading[this.subscriptions.indexOf(subscription)] ?? null;
  }

  private async poll(): Promise<void> {
    try {
      this.reading = await this.reader.read(this.subscriptions);
      this.readAtMs = performance.now();
    } catch {
      // The reading ages into "unknown", which is how the reader learns of this.
      await this.reader.refresh().catch(() => undefined);
    }
  }
}

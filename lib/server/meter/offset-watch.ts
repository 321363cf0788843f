import { setTimeout as delay } from 'node:timers/promises';
import { FRAME_INTERVAL_MS } from '../../lab/frame';
import type { Lane } from '../../lab/lane';
import type { GroupOffsets, PartitionOffsets } from '../../lab/offsets';
import type { OffsetReader } from '../kafka/offsets';
import type { RunContext } from './run-context';
import type { RequestTimer } from './fairness';

const STALE_AFTER_MS = 2_000;
/** All the runs' polls together. With 100 runs, four a second each would be a third of all requests. */
const POLLS_PER_SECOND = 40;
const MAX_POLL_GAP_MS = 1_000;

let watchCount = 0;

function pollGapMs(): number {
  const fairGapMs = (watchCount * 1_000) / POLLS_PER_SECOND;
  return Math.min(MAX_POLL_GAP_MS, Math.max(FRAME_INTERVAL_MS, fairGapMs));
}

/** Asks the broker for a run's offsets a few times a second, never two questions at once. */
export class OffsetWatch {
  private reading: PartitionOffsets[][] = [];
  private readAtMs = -Infinity;
  private needsRefresh = false;

  private constructor(
    private readonly reader: OffsetReader,
    private readonly lanes: Lane[],
    private readonly timed: RequestTimer,
  ) {}

  static async start({ scope, fairness }: RunContext, lanes: Lane[]): Promise<OffsetWatch> {
    const watch = new OffsetWatch(await scope.offsetReader(), lanes, fairness.requestTimer());
    await watch.poll();
    scope.background(async () => {
      watchCount += 1;
      try {
        for (;;) {
          const gap = delay(pollGapMs(), undefined, { signal: scope.signal });
          // A poll that is under way must end before its client is closed.
          await Promise.allSettled([watch.poll(), gap]);
          scope.signal.throwIfAborted();
        }
      } finally {
        watchCount -= 1;
      }
    });
    return watch;
  }

  /** Unknown when the broker has not answered lately: an old figure must not pass for a live one. */
  of({ topic, groupId }: Lane): GroupOffsets {
    const index = this.lanes.findIndex((lane) => lane.topic === topic && lane.groupId === groupId);
    const isFresh = performance.now() - this.readAtMs <= STALE_AFTER_MS;
    const partitions = isFresh ? this.reading[index] : null;
    return { topic, groupId, partitions: partitions ?? null };
  }

  /** Makes the next poll look for new partitions. */
  refreshSoon(): void {
    this.needsRefresh = true;
  }

  private async poll(): Promise<void> {
    try {
      if (this.needsRefresh) await this.reader.refresh();
      this.needsRefresh = false;
      this.reading = await this.timed(this.reader.read(this.lanes));
      this.readAtMs = performance.now();
    } catch {
      // The reading ages into "unknown", which is how the reader learns of this.
      this.refreshSoon();
    }
  }
}

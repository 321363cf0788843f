import type { Kind } from '../../../lab/kind';
import type { Lane } from '../../../lab/lane';
import type { LaneState, UrgentCluster } from '../../../lab/lanes/state';
import { totalLag, type PartitionOffsets } from '../../../lab/offsets';
import type { Position } from '../../kafka/placing-producer';
import type { Ledger } from '../../mail/ledger';
import { FlowReading } from '../../mail/readings';
import type { OffsetWatch } from '../../meter/offset-watch';
import { RateOfChange } from '../../meter/rate';

const CLUSTERS_PER_PARTITION = 12;

/** One lane's figures, and where in its queues the urgent mail waits. */
export class LaneReading {
  private readonly flow: FlowReading;
  private readonly readRate = new RateOfChange();
  private readonly urgentWritten: number[] = [];

  /** @param kinds those that the lane carries */
  constructor(
    private readonly lane: Lane,
    private readonly ledger: Ledger,
    private readonly kinds: Kind[],
    private readonly recordsAhead: (position: Position) => number,
  ) {
    this.flow = new FlowReading(ledger, kinds);
  }

  noteUrgentStored({ partition }: Position): void {
    if (this.kinds.includes('urgent'))
      this.urgentWritten[partition] = (this.urgentWritten[partition] ?? 0) + 1;
  }

  sample(watch: OffsetWatch, backlogRecords: number, atMs: number): LaneState {
    const offsets = watch.of(this.lane);
    const lag = totalLag(offsets);
    const { sent, sentPerSecond, oldestWaitingMs, latency } = this.flow.sample(atMs);
    const flow = { sentPerSecond, oldestWaitingMs, latency };
    const readPerSecond = this.readRate.perSecond(sent + this.flow.count('discarded'), atMs);
    let drainMs = lag === 0 ? 0 : null;
    if (lag && readPerSecond) drainMs = Math.round((lag / readPerSecond) * 1_000);
    const partitions = offsets.partitions?.map((partition) => ({
      ...partition,
      urgentWritten: this.urgentWritten[partition.partition] ?? 0,
      urgentWaiting: this.clusters(partition, backlogRecords),
    }));
    return { ...offsets, ...flow, partitions: partitions ?? null, lag, drainMs };
  }

  /**
   * Groups the waiting mail by its place in the queue, so that a frame stays small. Mail newer than
   * the offsets is left for the next frame, or more would seem to wait than the lag allows.
   */
  private clusters(offsets: PartitionOffsets, backlogRecords: number): UrgentCluster[] {
    const { partition, endOffset, lag } = offsets;
    if (!this.kinds.includes('urgent')) return [];
    const clusters = new Map<number, UrgentCluster>();
    const bucketRecords = Math.max(1, Math.max(backlogRecords, lag) / CLUSTERS_PER_PARTITION);
    const aheadOfEnd = this.recordsAhead({ partition, offset: endOffset });
    for (const { position } of this.ledger.waiting.values()) {
      if (position?.partition !== partition || position.offset >= endOffset) continue;
      const recordsAhead = Math.max(0, aheadOfEnd - (endOffset - position.offset));
      const bucket = Math.floor(recordsAhead / bucketRecords);
      const cluster = clusters.get(bucket) ?? { recordsAhead, count: 0 };
      cluster.count += 1;
      clusters.set(bucket, cluster);
    }
    return [...clusters.values()];
  }
}

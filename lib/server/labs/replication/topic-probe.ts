import { setTimeout as delay } from 'node:timers/promises';
import { FRAME_INTERVAL_MS } from '../../../lab/frame';
import {
  POLICIES,
  type PolicyId,
  type ReplicatedTopicState,
  type WriteOutcome,
} from '../../../lab/replication/state';
import { errorTypesIn } from '../../kafka/causes';
import {
  disposableCluster,
  disposableProducer,
  readFromLeader,
} from '../../kafka/failover-clients';
import { nowMs } from '../../meter/clock';
import type { Scope } from '../../kafka/scope';
import { DurabilityLedger } from './durability-ledger';

const WRITE_GAP_MS = 100;
/** A write that has hung this long is shown as unanswered, although it may yet succeed. */
const HUNG_MS = 500;
const WRITES_SHOWN = 60;

/** Writes to one topic about ten times a second, and reads back what its leader holds. */
export class TopicProbe {
  private readonly ledger = new DurabilityLedger();
  replicas: ReplicatedTopicState['replicas'] = null;
  private outcome: WriteOutcome | null = null;
  private writingSinceMs: number | null = null;
  private failed = 0;
  private readonly recentWrites: WriteOutcome[] = [];

  constructor(
    readonly id: PolicyId,
    readonly topic: string,
    private readonly liveAddresses: () => string[],
  ) {}

  start(scope: Scope, onAcknowledged: (begunAtMs: number) => void): void {
    scope.background(() => this.keepWriting(scope.signal, onAcknowledged));
    scope.background(() => this.keepReading(scope.signal));
  }

  sample(): ReplicatedTopicState {
    const { id, topic, replicas, failed, recentWrites } = this;
    const { acknowledged, readBack, lost, lastLoss } = this.ledger;
    const isHung = nowMs() - (this.writingSinceMs ?? Infinity) > HUNG_MS;
    const outcome = isHung ? 'unanswered' : this.outcome;
    if (outcome && recentWrites.push(outcome) > WRITES_SHOWN) recentWrites.shift();
    return { id, topic, replicas, recentWrites, acknowledged, failed, readBack, lost, lastLoss };
  }

  private async keepWriting(
    signal: AbortSignal,
    onAcknowledged: (begunAtMs: number) => void,
  ): Promise<void> {
    const { topic } = this;
    const { acks } = POLICIES[this.id];
    const producer = disposableProducer(this.liveAddresses);
    for (let sequence = 0; !signal.aborted; sequence += 1) {
      const value = `mail ${sequence}`;
      const begunAtMs = (this.writingSinceMs = nowMs());
      try {
        const [receipt] = await producer.use((client) =>
          client.send({ topic, acks, messages: [{ value }] }),
        );
        if (!receipt) throw new Error('No broker took the record.');
        this.ledger.recordAcknowledged(Number(receipt.baseOffset), value);
        this.outcome = 'acknowledged';
        onAcknowledged(begunAtMs);
      } catch (error) {
        this.failed += 1;
        this.ledger.recordFailed();
        this.outcome = errorTypesIn(error).includes('NOT_ENOUGH_REPLICAS')
          ? 'refused'
          : 'unanswered';
      }
      this.writingSinceMs = null;
      await delay(WRITE_GAP_MS);
    }
    await producer.disconnect();
  }

  private async keepReading(signal: AbortSignal): Promise<void> {
    const cluster = disposableCluster(this.liveAddresses);
    while (!signal.aborted) {
      try {
        const { records, ...replicas } = await cluster.use((client) =>
          readFromLeader(client, this.topic, this.ledger.nextOffset),
        );
        this.ledger.recordRead(records, replicas);
        this.replicas = replicas;
      } catch {
        this.replicas = null;
      }
      await delay(FRAME_INTERVAL_MS);
    }
    await cluster.disconnect();
  }
}

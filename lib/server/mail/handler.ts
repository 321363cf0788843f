import { setTimeout as delay } from 'node:timers/promises';
import type { Kind } from '../../lab/kind';
import type { Delivery } from '../../lab/lane';
import type { Pace } from '../../lab/pace';
import { nowMs } from '../meter/clock';
import type { RunContext } from '../meter/run-context';
import type { Backlog } from './backlog';
import type { Ledger } from './ledger';
import { ForeignRecord, sequenceIn } from './mail';
import { Pacer } from './pacer';
import { NEVER } from './policies';
import { isSuccess, type Answer, type Provider } from './provider';

const HEARTBEAT_EVERY_MS = 1_000;
const MAX_OPEN_CALL_MS = 60_000;

/** A handler rejects with this when the provider has left its mail for another try. */
export class TryLater extends Error {}

/** The time that one mail has been given. */
export interface Booking {
  sequence: number;
  kind: Kind;
  createdAtMs: number;
  startAtMs: number;
  /** When the worker can start on its next mail. */
  freeAtMs: number;
  pace: Pace;
}

export interface Handling {
  pace: Pace | ((sequence: number, kind: Kind) => Pace);
  /** Whether the worker's idle time is what the lab shows, and so no sign of a busy machine. */
  isIdleOnPurpose?: boolean;
  onBooked?: (booking: Booking) => void;
  /** Told how many partitions the worker has, after each rebalance. */
  onAssigned?: (partitionCount: number) => void;
  /** Told of each batch of records, as the worker begins on it. */
  onFetched?: (size: number) => void;
}

/** As much of a record as a worker in another process can give. */
export interface HandedRecord extends Pick<Delivery, 'heartbeat'> {
  message: Pick<Delivery['message'], 'value'>;
}

async function untilWhole(backlog: Backlog, { heartbeat }: HandedRecord): Promise<void> {
  while (!(await Promise.race([backlog.ended, delay(HEARTBEAT_EVERY_MS)]))) {
    // If the group is rebalancing, the consumer's own next heartbeat will find that out again.
    await heartbeat().catch(() => undefined);
  }
}

/** What one worker does with a record: it takes the mail's time, and then calls the provider. */
export class MailHandler<Handed extends HandedRecord = Delivery> {
  readonly pacer: Pacer;
  /** The last record that it has finished with. */
  lastDone: Handed | null = null;

  constructor(
    private readonly context: RunContext,
    private readonly ledger: Ledger,
    private readonly provider: Provider,
    private readonly handling: Handling,
  ) {
    this.pacer = new Pacer(handling.isIdleOnPurpose ? undefined : context.fairness.gapCounter());
  }

  readonly send = async (record: Handed): Promise<void> => {
    const { ledger, pacer } = this;
    const { pace, onBooked } = this.handling;
    const sequence = sequenceIn(record.message.value);
    const backlog = ledger.backlogOf(sequence)?.backlog;
    if (backlog?.endedAtMs === null) await untilWhole(backlog, record).then(pacer.rest);
    if (backlog?.isCancelled) {
      ledger.record({ sequence, outcome: 'discarded', atMs: nowMs() });
      pacer.rest();
    } else {
      // A repeat is in the ledger no longer, and takes its time like any other mail.
      const { kind = 'bulk', createdAtMs = nowMs() } =
        backlog ?? ledger.waiting.get(sequence) ?? {};
      const ownPace = typeof pace === 'function' ? pace(sequence, kind) : pace;
      let answerAtMs = 0;
      // Most mails take no time of their own, and an await for each would slow a class down.
      const taking = pacer.take(ownPace, createdAtMs, (startAtMs) => {
        answerAtMs = startAtMs + ownPace.handlerMs;
        onBooked?.({
          sequence,
          kind,
          createdAtMs,
          startAtMs,
          freeAtMs: pacer.freeAtMs,
          pace: ownPace,
        });
      });
      if (taking) await taking;
      if (ownPace.pool) {
        this.callAt(answerAtMs, sequence);
      } else {
        const answer = this.provider.take({ sequence });
        if (answer instanceof Promise) this.heed(await answer.finally(pacer.rest), sequence);
      }
    }
    this.lastDone = record;
  };

  readonly onFailure = (error: unknown): void => {
    if (error instanceof ForeignRecord) this.ledger.strays += 1;
    else this.context.scope.fail(error);
  };

  private heed(answer: Answer, sequence: number): void {
    if (answer.status === NEVER.status)
      this.ledger.record({ sequence, outcome: 'discarded', atMs: nowMs() });
    else if (!isSuccess(answer)) throw new TryLater(`The provider answered ${answer.status}.`);
  }

  /** The worker goes on meanwhile. A call that would outlast any race is never answered. */
  private callAt(atMs: number, sequence: number): void {
    const waitMs = Math.ceil(atMs - nowMs());
    const call = async (): Promise<void> =>
      this.heed(await this.provider.take({ sequence }), sequence);
    if (waitMs < MAX_OPEN_CALL_MS)
      setTimeout(() => void call().catch(this.onFailure), Math.max(0, waitMs)).unref();
  }
}

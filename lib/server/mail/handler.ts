import { setTimeout as delay } from 'node:timers/promises';
import type { Kind } from '../../lab/kind';
import type { Delivery, Handler } from '../../lab/lane';
import type { Pace } from '../../lab/pace';
import { nowMs } from '../meter/clock';
import type { RunContext } from '../runs/lab';
import type { Backlog } from './backlog';
import type { Ledger } from './ledger';
import { ForeignRecord, sequenceIn } from './mail';
import { Pacer } from './pacer';
import { Provider } from './provider';

const HEARTBEAT_EVERY_MS = 1_000;

export interface Handling {
  pace: Pace | ((sequence: number) => Pace);
  onBooked?: (kind: Kind, startAtMs: number) => void;
  /** Comes between a mail's own time and its call to the provider, for a lab that puts a queue there. */
  beforeProvider?: (callProvider: () => void) => Promise<void>;
}

export interface MailHandler extends Handler {
  /** The last record that it has finished with. */
  lastDone: Delivery | null;
  /** Tells it that the wait which is now ending was meant. */
  rest: () => void;
}

async function untilWhole(backlog: Backlog, { heartbeat }: Delivery): Promise<void> {
  while (!(await Promise.race([backlog.ended, delay(HEARTBEAT_EVERY_MS)]))) {
    // If the group is rebalancing, the consumer's own next heartbeat will find that out again.
    await heartbeat().catch(() => undefined);
  }
}

/** One worker's part, on the lab server's own thread: take a mail's time, then call the provider. */
export function mailHandler(
  { scope, fairness }: RunContext,
  ledger: Ledger,
  handling: Handling,
): MailHandler {
  const { pace, onBooked, beforeProvider } = handling;
  const pacer = new Pacer(fairness.gapCounter());
  const provider = new Provider((receipt) => ledger.record(receipt));

  async function send(record: Delivery): Promise<void> {
    const sequence = sequenceIn(record.message.value);
    const backlog = ledger.backlogOf(sequence)?.backlog;
    if (backlog?.endedAtMs === null) await untilWhole(backlog, record).then(handler.rest);
    if (backlog?.isCancelled) {
      ledger.record({ sequence, outcome: 'discarded', atMs: nowMs() });
      pacer.rest();
    } else {
      // A repeat is in the ledger no longer, and takes its time like any other mail.
      const { kind = 'bulk', createdAtMs = nowMs() } =
        backlog ?? ledger.waiting.get(sequence) ?? {};
      const ownPace = typeof pace === 'function' ? pace(sequence) : pace;
      // Most mails take no time of their own, and an await for each would slow a class down.
      const taking = pacer.take(ownPace, createdAtMs, onBooked?.bind(null, kind));
      if (taking) await taking;
      if (!beforeProvider) provider.take({ sequence });
      else await beforeProvider(provider.take.bind(provider, { sequence })).then(handler.rest);
    }
    handler.lastDone = record;
  }

  const handler: MailHandler = {
    send,
    onFailure: (error) =>
      error instanceof ForeignRecord ? (ledger.strays += 1) : scope.fail(error),
    lastDone: null,
    rest: () => pacer.rest(),
  };
  return handler;
}

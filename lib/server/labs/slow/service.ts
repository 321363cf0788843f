import { read, type Delivery, type Handler } from '../../../lab/lane';
import { flatOut } from '../../../lab/pace';
import {
  LONG_SESSION_MS,
  SHORT_SESSION_MS,
  SHOWN_MS,
  SLOW_CALL_MS,
  USUAL_CALL_MS,
  type Remedy,
  type SlowService,
} from '../../../lab/slow/state';
import { messageOf } from '../../errors';
import type { Handling } from '../../mail/handler';
import type { Round } from '../../mail/round';
import { inOneTopic, type RunningDesign } from '../../mail/running-design';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { RunContext } from '../../meter/run-context';

const SLOW_MAIL = 0;

async function withHeartbeats(record: Delivery, send: Handler['send']): Promise<void> {
  // #region heartbeat
  const beat = (): unknown => record.heartbeat().catch(() => undefined);
  const timer = setInterval(beat, 500);
  try {
    await send(record);
  } finally {
    clearInterval(timer);
  }
  // #endregion
}

/** One topic, and a worker whose first mail takes longer than its session. */
export class Service {
  readonly design: RunningDesign;
  /** How often the slow mail had been sent when the remedy was applied. Null until then. */
  sendsBeforeRemedy: number | null = null;
  private calls: SlowService['calls'] = [];
  private refusals: SlowService['refusals'] = [];

  constructor(
    readonly remedy: Remedy,
    context: RunContext,
    private readonly round: Round,
  ) {
    this.design = inOneTopic(context, `${remedy}.emails`, { partitions: 1 });
  }

  get slowSends(): number {
    const { waiting, nextSequence, repeats } = this.design.ledger;
    const isUnsent = nextSequence === SLOW_MAIL || waiting.has(SLOW_MAIL);
    return isUnsent ? 0 : 1 + (repeats.get(SLOW_MAIL) ?? 0);
  }

  async startWorker(number: number, remedy?: Remedy): Promise<void> {
    const { design, round } = this;
    const handling: Handling = {
      pace: (sequence) => flatOut(sequence === SLOW_MAIL ? SLOW_CALL_MS : USUAL_CALL_MS),
      onBooked: (booking) => this.calls.push(round.callOf(booking, number)),
    };
    const worker = design.workerWith(handling);
    const send = async (record: Delivery): Promise<void> => {
      await (remedy === 'heartbeat' ? withHeartbeats(record, worker.send) : worker.send(record));
      // KafkaJS asks the same next, and tells only its log what the broker answered.
      await record.heartbeat().catch((error: unknown) => {
        this.refusals.push({ worker: number, atMs: round.elapsedMs(), message: messageOf(error) });
      });
    };
    const consumer = await worker.connect({
      groupId: design.lane.groupId,
      sessionTimeout: remedy === 'longer-session' ? LONG_SESSION_MS : SHORT_SESSION_MS,
      heartbeatInterval: 300,
    });
    await read(consumer, [design.lane.topic], { ...worker, send });
  }

  /** A change of code or settings takes a deploy, which lets the old worker finish its call. */
  async applyRemedy(): Promise<void> {
    this.sendsBeforeRemedy = this.slowSends;
    if (this.remedy === 'second-worker') return this.startWorker(1);
    for (const member of [...this.design.handlers.keys()]) await this.design.remove(member);
    await this.startWorker(0, this.remedy);
  }

  sample(watch: OffsetWatch): SlowService {
    const { remedy, slowSends, design } = this;
    const oldestMs = this.round.elapsedMs() - SHOWN_MS;
    this.calls = this.calls.filter(({ toMs }) => (toMs ?? Infinity) > oldestMs);
    this.refusals = this.refusals.filter(({ atMs }) => atMs > oldestMs);
    return {
      remedy,
      isApplied: this.sendsBeforeRemedy !== null,
      offsets: watch.of(design.lane),
      calls: this.calls,
      refusals: this.refusals,
      slowSends,
      othersSent: design.ledger.counts.bulk.sent - Math.min(1, slowSends),
    };
  }
}

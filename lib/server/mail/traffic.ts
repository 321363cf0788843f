import { cross, range } from 'd3-array';
import type { Message, Producer } from 'kafkajs';
import pLimit from 'p-limit';
import type { Envelope, Route } from '../../lab/design';
import { CLIENT_IDS, type Kind } from '../../lab/kind';
import { kafkajs } from '../kafka/patches';
import type { PlacingProducer } from '../kafka/placing-producer';
import { nowMs } from '../meter/clock';
import type { RequestTimer } from '../meter/fairness';
import type { Span } from '../meter/stalls';
import type { RunContext } from '../meter/run-context';
import { runArrivals, type Schedule } from './arrivals';
import { Backlog, BACKLOG_RANGE, type BacklogPlan } from './backlog';
import type { Ledger, MailEntry } from './ledger';
import { encodeMail, type Mail } from './mail';
import { MAILS_PER_PLAIN_REQUEST, plainBatches } from './plain-batches';
import type { RunningDesign } from './running-design';

/** This bounds the memory of a run that can never catch up. */
const MAX_WAITING = 200_000;
const BACKLOG_REQUESTS_IN_FLIGHT = 3;

export interface NewMail extends Partial<Envelope> {
  kind: Kind;
  createdAtMs?: number;
  /** In place of each design's own. */
  route?: Route;
  encode?: (mail: Mail) => string;
}

/** Writes the same mail to every design in one request, so that none gets a head start. */
export class Traffic {
  private readonly unwritten: { ledger: Ledger; entry: MailEntry; record: Route & Message }[] = [];
  /** One request at a time keeps each log in the order of creation. */
  private readonly inTurn = pLimit(1);
  private readonly timed: RequestTimer;
  private producer!: PlacingProducer;
  private backlogCount = 0;
  private backlogProducer: Producer | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly designs: RunningDesign[],
    private readonly mailsPerRequest: number,
  ) {
    this.timed = context.fairness.requestTimer();
  }

  /** Makes a fresh producer, in which each topic keeps its own design's partitioner. */
  async connect(): Promise<void> {
    const usual = kafkajs.Partitioners.DefaultPartitioner();
    const byTopic = new Map<string, typeof usual | undefined>();
    for (const { design } of this.designs) {
      for (const { topic } of design.lanes) byTopic.set(topic, design.createPartitioner?.());
    }
    const partitioner: typeof usual = (args) => (byTopic.get(args.topic) ?? usual)(args);
    this.producer = await this.context.scope.placingProducer(() => partitioner);
  }

  /** Returns the mail's entry in each design's ledger. */
  send({ kind, route, encode = encodeMail, ...given }: NewMail): MailEntry[] {
    const { clientId = CLIENT_IDS[kind], user, createdAtMs = nowMs() } = given;
    const sequence = this.designs[0]?.ledger.nextSequence ?? 0;
    const mail = { clientId, user, createdAtMs, sequence };
    const value = encode(mail);
    return this.designs.map(({ design, ledger }) => {
      if (ledger.waiting.size > MAX_WAITING)
        throw new Error('More than 200,000 mails are waiting.');
      const entry = ledger.open(mail, kind);
      this.write(ledger, entry, { ...(route ?? design.route(mail)), value });
      return entry;
    });
  }

  /** Writes a record for a mail that is in the ledger already. */
  write(ledger: Ledger, entry: MailEntry, record: Route & Message): void {
    entry.position = null;
    if (this.unwritten.push({ ledger, entry, record }) > 1) return;
    this.context.scope.background(() => this.inTurn(() => this.flush()));
  }

  /** Resolves when all that has been sent so far is stored. */
  stored(): Promise<void> {
    return this.inTurn(() => undefined);
  }

  keepSending(schedule: Schedule, send: (createdAtMs: number) => void, span?: Span): void {
    const { scope } = this.context;
    scope.background(() => runArrivals(schedule, scope.signal, send, span));
  }

  sendBacklog(plan: BacklogPlan): Backlog {
    const { scope } = this.context;
    scope.signal.throwIfAborted();
    const backlog = new Backlog(++this.backlogCount * BACKLOG_RANGE, plan);
    for (const { ledger } of this.designs) ledger.openBacklog(backlog);
    scope.background(() => backlog.write(scope.signal, this.writeBacklog.bind(this, backlog)));
    return backlog;
  }

  private async flush(): Promise<void> {
    while (this.unwritten.length > 0 && !this.context.scope.signal.aborted) {
      const batch = this.unwritten.splice(0, this.mailsPerRequest * this.designs.length);
      const positions = await this.timed(this.producer.send(batch.map(({ record }) => record)));
      for (const [index, position] of positions.entries()) {
        const { ledger, entry } = batch[index] ?? {};
        if (entry) ledger?.noteStored(entry, position);
      }
    }
  }

  private async writeBacklog(backlog: Backlog, signal: AbortSignal): Promise<void> {
    const { context, mailsPerRequest } = this;
    const designs = this.designs.map(({ design }) => design);
    const first = backlog.mailAt(0);
    // Mail for a user is never plain, and a route that keeps a budget must see each mail only once.
    const routes = first.user === undefined ? designs.map(({ route }) => route(first)) : [];
    const lanes = designs.flatMap((design, at) =>
      design.lanes.filter(({ topic }) => topic === routes[at]?.topic),
    );
    const isPlain =
      routes.length > 0 && routes.every(({ key, headers }) => key === undefined && !headers);
    // A plain backlog has a producer of its own, so that no urgent mail waits behind its large requests.
    const producer = isPlain ? (this.backlogProducer ??= await context.scope.producer()) : null;
    const step = producer ? MAILS_PER_PLAIN_REQUEST : mailsPerRequest;
    // Mail with keys goes one request at a time, because its order matters.
    const inFlight = pLimit(producer ? BACKLOG_REQUESTS_IN_FLIGHT : 1);

    const writeFrom = async (from: number): Promise<void> => {
      if (signal.aborted) return;
      const count = Math.min(step, backlog.size - from);
      if (producer) {
        const topicMessages = lanes.map(({ topic, partitions }) => ({
          topic,
          messages: plainBatches(
            { ...backlog.plan, first: backlog.first + from, count },
            partitions,
          ),
        }));
        await producer.sendBatch({ topicMessages });
      } else {
        const mails = range(from, from + count).map((index) => backlog.mailAt(index));
        await this.producer.send(
          cross(designs, mails, ({ route }, mail) => ({ ...route(mail), value: encodeMail(mail) })),
        );
      }
      backlog.written += count;
    };
    await Promise.all(range(0, backlog.size, step).map((from) => inFlight(writeFrom, from)));
  }
}

import { range } from 'd3-array';
import type { Message, Producer } from 'kafkajs';
import pLimit from 'p-limit';
import type { Design, Envelope, Route } from '../../lab/design';
import { CLIENT_IDS, type Kind } from '../../lab/kind';
import type { Lane } from '../../lab/lane';
import { kafkajs } from '../kafka/patches';
import type { PlacingProducer } from '../kafka/placing-producer';
import { nowMs } from '../meter/clock';
import type { RequestTimer } from '../meter/fairness';
import type { RunContext } from '../runs/lab';
import { runArrivals, type Schedule } from './arrivals';
import { Backlog, BACKLOG_RANGE, type BacklogPlan } from './backlog';
import { Ledger, type MailEntry } from './ledger';
import { encodeMail, type Mail } from './mail';
import { MAILS_PER_PLAIN_REQUEST, plainBatches } from './plain-batches';

/** This bounds the memory of a run that can never catch up. */
const MAX_WAITING = 200_000;
const BACKLOG_REQUESTS_IN_FLIGHT = 3;

/** Where each mail goes, and who keeps its account. */
export interface Destination extends Pick<Design, 'lanes' | 'createPartitioner'> {
  route: (mail: Mail) => Route;
  ledger: Ledger;
}

/** One lane that takes all the mail, with a ledger of its own. */
export function destinationOf(lane: Lane, keyOf?: (mail: Mail) => Route['key']): Destination {
  const route = (mail: Mail): Route => ({ topic: lane.topic, key: keyOf?.(mail) });
  return { lanes: [lane], route, ledger: new Ledger() };
}

export interface NewMail extends Partial<Envelope> {
  kind: Kind;
  createdAtMs?: number;
  /** In place of each destination's own. */
  route?: Route;
  encode?: (mail: Mail) => string;
}

/** Writes the same mail to every destination in one request, so that none gets a head start. */
export class Traffic {
  private readonly unwritten: { ledger: Ledger; entry: MailEntry; record: Route & Message }[] = [];
  /** One request at a time keeps each log in the order of creation. */
  private readonly inTurn = pLimit(1);
  private readonly timed: RequestTimer;
  private backlogCount = 0;
  private backlogProducer: Producer | undefined;

  private constructor(
    private readonly context: RunContext,
    private readonly destinations: Destination[],
    private readonly producer: PlacingProducer,
    private readonly mailsPerRequest: number,
  ) {
    this.timed = context.fairness.requestTimer();
  }

  /** @param mailsPerRequest a fetch returns whole batches, so this is also the least that it returns */
  static async start(
    context: RunContext,
    destinations: Destination[],
    mailsPerRequest = 500,
  ): Promise<Traffic> {
    const producer = await context.scope.placingProducer(() => {
      const partitioners = new Map(
        destinations.flatMap(({ lanes, createPartitioner }) =>
          lanes.map(({ topic }) => [topic, createPartitioner?.()] as const),
        ),
      );
      const usual = kafkajs.Partitioners.DefaultPartitioner();
      return (args) => (partitioners.get(args.topic) ?? usual)(args);
    });
    return new Traffic(context, destinations, producer, mailsPerRequest);
  }

  /** Returns the mail's entry in each destination's ledger. */
  send({ kind, route, encode = encodeMail, ...given }: NewMail): MailEntry[] {
    const { clientId = CLIENT_IDS[kind], user, createdAtMs = nowMs() } = given;
    const mail = {
      clientId,
      user,
      createdAtMs,
      sequence: this.destinations[0]?.ledger.nextSequence ?? 0,
    };
    const value = encode(mail);
    return this.destinations.map((destination) => {
      const { ledger } = destination;
      if (ledger.waiting.size > MAX_WAITING)
        throw new Error('More than 200,000 mails are waiting.');
      const entry = ledger.open(mail, kind);
      this.write(ledger, entry, { ...(route ?? destination.route(mail)), value });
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

  keepSending(
    schedule: Schedule,
    send: (createdAtMs: number) => void,
    span?: { fromMs: number; forMs: number },
  ): void {
    const { scope } = this.context;
    scope.background(() => runArrivals(schedule, scope.signal, send, span));
  }

  sendBacklog(plan: BacklogPlan): Backlog {
    const { scope } = this.context;
    scope.signal.throwIfAborted();
    const backlog = new Backlog(++this.backlogCount * BACKLOG_RANGE, plan);
    for (const { ledger } of this.destinations) ledger.openBacklog(backlog);
    scope.background(() =>
      backlog.write(scope.signal, (signal) => this.writeBacklog(backlog, signal)),
    );
    return backlog;
  }

  private async flush(): Promise<void> {
    while (this.unwritten.length > 0 && !this.context.scope.signal.aborted) {
      const batch = this.unwritten.splice(0, this.mailsPerRequest * this.destinations.length);
      const positions = await this.timed(this.producer.send(batch.map(({ record }) => record)));
      for (const [index, position] of positions.entries()) {
        const { ledger, entry } = batch[index] ?? {};
        if (entry) ledger?.noteStored(entry, position);
      }
    }
  }

  private async writeBacklog(backlog: Backlog, signal: AbortSignal): Promise<void> {
    const { destinations, context, mailsPerRequest } = this;
    const routes = destinations.map(({ route }) => route(backlog.mailAt(0)));
    const lanes = destinations.flatMap(({ lanes }) =>
      lanes.filter(({ topic }) => routes.some((route) => route.topic === topic)),
    );
    const isPlain = routes.every(({ key, headers }) => key === undefined && !headers);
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
          messages: plainBatches(backlog.plan.clientId, backlog.first + from, count, partitions),
        }));
        await producer.sendBatch({ topicMessages });
      } else {
        const mails = range(from, from + count).map((index) => backlog.mailAt(index));
        await this.producer.send(
          destinations.flatMap(({ route }) =>
            mails.map((mail) => ({ ...route(mail), value: encodeMail(mail) })),
          ),
        );
      }
      backlog.written += count;
    };
    await Promise.all(range(0, backlog.size, step).map((from) => inFlight(writeFrom, from)));
  }
}

import { range, sum } from 'd3-array';
import type { ConsumerConfig } from 'kafkajs';
import type { Design, Route } from '../../lab/design';
import { oneTopic } from '../../lab/designs/one-topic';
import { byKind, type ByKind } from '../../lab/kind';
import { startLane, type Lane, type Worker } from '../../lab/lane';
import { isSettled, type Member } from '../kafka/member';
import { kafkajs } from '../kafka/patches';
import { untilTrue } from '../kafka/until';
import type { RunContext } from '../meter/run-context';
import { MailHandler, type Handling } from './handler';
import { Ledger } from './ledger';
import type { Mail } from './mail';
import { Provider } from './provider';
import { spacedTurn } from './turns';

const CONNECT_GAP_MS = 8;

/** A design with its ledger, and with those of its workers that run on the lab server's thread. */
export class RunningDesign {
  readonly ledger = new Ledger();
  readonly provider = new Provider(
    (receipt) => this.ledger.record(receipt),
    () => (this.knownKeyCount += 1),
  );
  /** The calls that the provider knew by their key, and so accepted without sending. */
  knownKeyCount = 0;
  /** In the order that the members joined. */
  readonly handlers = new Map<Member, MailHandler>();
  /** For workers that have one consumer each. */
  readonly members = new WeakMap<Handling, Member>();
  private allConnected: Promise<unknown> = Promise.resolve();

  /** @param handlings one for each worker that it starts with */
  constructor(
    private readonly context: RunContext,
    readonly design: Omit<Design, 'route' | 'title'> & { route: (mail: Mail) => Route },
    private readonly handlings: Partial<ByKind<Handling[]>> = {},
    private readonly config: Partial<ConsumerConfig> = {},
  ) {}

  get lanes(): Design['lanes'] {
    return this.design.lanes;
  }

  /** The lane of a design that has only one. */
  get lane(): Lane {
    return this.lanes[0];
  }

  async start(): Promise<void> {
    const workers = byKind((kind) => this.handlings[kind]?.map(this.workerWith) ?? []);
    await this.design.consume(workers, kafkajs.AssignerProtocol);
    if (this.handlers.size > 0) await this.untilSettled();
  }

  add(lane: Lane, ...handlings: Handling[]): Promise<void> {
    return startLane(lane, handlings.map(this.workerWith));
  }

  async remove(member: Member): Promise<void> {
    await member.stop();
    this.handlers.delete(member);
  }

  /** Resolves once every partition has an owner. */
  untilSettled(): Promise<void> {
    const partitions = sum(this.lanes, (lane) => lane.partitions);
    const haveJoined = (): boolean => isSettled([...this.handlers.keys()], partitions);
    return untilTrue(haveJoined, 'The workers did not join in time.', this.context.scope.signal);
  }

  setPaused(isPaused: boolean): void {
    for (const [{ consumer }, { pacer }] of this.handlers) {
      consumer[isPaused ? 'pause' : 'resume'](this.lanes.map(({ topic }) => ({ topic })));
      pacer.rest();
    }
  }

  /** For a lab that starts a worker in a way of its own. */
  readonly workerWith = (handling: Handling): Worker => {
    const handler = new MailHandler(this.context, this.ledger, this.provider, handling);
    const connect: Worker['connect'] = async (config) => {
      const member = await this.connectMember(config);
      member.consumer.on(member.consumer.events.GROUP_JOIN, () => {
        handler.pacer.rest();
        handling.onAssigned?.(member.partitions?.length ?? 0);
      });
      const { onFetched } = handling;
      if (onFetched)
        member.consumer.on(member.consumer.events.START_BATCH_PROCESS, ({ payload }) =>
          onFetched(payload.batchSize),
        );
      this.handlers.set(member, handler);
      this.members.set(handling, member);
      return member.consumer;
    };
    return { send: handler.send, onFailure: handler.onFailure, connect };
  };

  /** Members connect one by one, but join together: one that joined alone would see the rest only at its next heartbeat. */
  private async connectMember(config: ConsumerConfig): Promise<Member> {
    const connecting = spacedTurn(CONNECT_GAP_MS).then(() =>
      this.context.scope.member({ ...this.config, ...config }),
    );
    this.allConnected = Promise.allSettled([this.allConnected, connecting]);
    const member = await connecting;
    await this.allConnected;
    return member;
  }
}

interface OneTopic extends Pick<Design, 'createPartitioner'> {
  partitions: number;
  /** Each partition starts with a worker if this is given, and none does otherwise. */
  handling?: Handling;
  keyOf?: (mail: Mail) => Route['key'];
  config?: Partial<ConsumerConfig>;
}

export function inOneTopic(context: RunContext, name: string, options: OneTopic): RunningDesign {
  const { partitions, handling, keyOf, createPartitioner, config } = options;
  const topic = `${context.scope.prefix}.${name}`;
  const workerCounts = { urgent: 0, bulk: partitions };
  const design = { ...oneTopic({ topic, clientPriorities: {}, workerCounts }), createPartitioner };
  const route = keyOf ? (mail: Mail): Route => ({ topic, key: keyOf(mail) }) : design.route;
  const bulk = handling && range(partitions).map(() => handling);
  return new RunningDesign(context, { ...design, route }, { bulk }, config);
}

import { range, sum } from 'd3-array';
import type { ConsumerConfig } from 'kafkajs';
import type { Design } from '../../lab/design';
import { byKind, type ByKind } from '../../lab/kind';
import { startLane, type Handler, type Lane, type Worker } from '../../lab/lane';
import { untilSettled, type Member } from '../kafka/member';
import { kafkajs } from '../kafka/patches';
import type { Scope } from '../runs/scope';

type RestingHandler = Handler & { rest?: () => void };

/** A worker with several partitions visibly takes turns between them when its fetches are small. */
export const SMALL_FETCHES = { maxBytesPerPartition: 2_048 };

/** The consumers of some lanes, on the lab server's own thread. `hosts.ts` runs them elsewhere. */
export class Workers {
  private readonly handlers = new Map<Member, RestingHandler>();

  constructor(
    private readonly scope: Scope,
    private readonly lanes: Lane[],
    private readonly config: Partial<ConsumerConfig> = {},
  ) {}

  /** In the order that they joined. */
  get members(): Member[] {
    return [...this.handlers.keys()];
  }

  async startDesign(design: Design, handlers: ByKind<RestingHandler[]>): Promise<void> {
    const workers = byKind((kind) => handlers[kind].map((handler) => this.workerWith(handler)));
    await design.consume(workers, kafkajs.AssignerProtocol);
    await this.untilSettled();
  }

  /** Starts a worker for each partition that has none. */
  async fill(createHandler: () => RestingHandler): Promise<void> {
    for (const lane of this.lanes) {
      const owners = this.members.filter(({ groupId }) => groupId === lane.groupId);
      await this.add(lane, range(lane.partitions - owners.length).map(createHandler));
    }
    await this.untilSettled();
  }

  add(lane: Lane, handlers: RestingHandler[]): Promise<void> {
    return startLane(
      lane,
      handlers.map((handler) => this.workerWith(handler)),
    );
  }

  async remove(member: Member): Promise<void> {
    await member.stop();
    this.handlers.delete(member);
  }

  /** Resolves once every partition has an owner. */
  untilSettled(): Promise<void> {
    return untilSettled(
      this.members,
      sum(this.lanes, ({ partitions }) => partitions),
      this.scope.signal,
    );
  }

  setPaused(isPaused: boolean): void {
    const topics = this.lanes.map(({ topic }) => ({ topic }));
    for (const [{ consumer }, handler] of this.handlers) {
      consumer[isPaused ? 'pause' : 'resume'](topics);
      handler.rest?.();
    }
  }

  private workerWith(handler: RestingHandler): Worker {
    const connect: Worker['connect'] = async (config) => {
      const member = await this.scope.member({ ...this.config, ...config });
      const { consumer } = member;
      consumer.on(consumer.events.GROUP_JOIN, () => handler.rest?.());
      this.handlers.set(member, handler);
      return consumer;
    };
    return { send: handler.send, onFailure: handler.onFailure, connect };
  }
}

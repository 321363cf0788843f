import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Admin, ICustomPartitioner, Producer } from 'kafkajs';
import pLimit from 'p-limit';
import { messageOf } from '../errors';
import {
  createAdmin,
  createOffsetReader,
  createProducer,
  type MemberConfig,
} from '../kafka/clients';
import { Member } from '../kafka/member';
import type { OffsetReader } from '../kafka/offsets';
import { PlacingProducer } from '../kafka/placing-producer';
import { createTopics, deleteGroups, type TopicPlan } from '../kafka/topics';

/** Deleting a topic breaks every client that still uses it, so the order matters. */
const TEARDOWN_ORDER = ['clients', 'groups', 'topics', 'admin'] as const;

type Stage = (typeof TEARDOWN_ORDER)[number];
type CleanUp = () => Promise<unknown>;

/** More at once make the controller time out. */
const provision = pLimit(4);

/** Hands a run its topics and clients, and takes them all back. Labs contain no teardown. */
export class Scope {
  /** Unrelated to the run's id, because anyone on the broker can list topics. */
  readonly prefix = `lanes-${randomBytes(4).toString('hex')}`;
  readonly topics: string[] = [];
  readonly groupIds: string[] = [];
  private readonly closing = new AbortController();
  readonly signal = this.closing.signal;
  private readonly cleanUps: { stage: Stage; run: CleanUp }[] = [];
  private readonly pending = new Set<Promise<unknown>>();
  private readonly admin: Admin;

  constructor(
    readonly address: string,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.admin = createAdmin(address);
    this.defer('groups', async () => {
      if (this.groupIds.length > 0) await deleteGroups(this.admin, this.groupIds);
    });
    this.defer('topics', async () => {
      if (this.topics.length > 0) await this.admin.deleteTopics({ topics: this.topics });
    });
    this.defer('admin', () => this.admin.disconnect());
  }

  createTopics(plans: TopicPlan[]): Promise<void> {
    return this.track(() =>
      provision(async () => {
        this.signal.throwIfAborted();
        await this.admin.connect();
        this.topics.push(...plans.map(({ topic }) => topic));
        await createTopics(this.admin, plans);
      }),
    );
  }

  producer(createPartitioner?: ICustomPartitioner): Promise<Producer> {
    return this.connect(createProducer(this.address, createPartitioner));
  }

  placingProducer(createPartitioner?: ICustomPartitioner): Promise<PlacingProducer> {
    return PlacingProducer.connect((watched) => this.producer(watched), createPartitioner);
  }

  /** For changes to topics that this scope created. */
  administer<Result>(work: (admin: Admin) => Promise<Result>): Promise<Result> {
    return this.track(() => work(this.admin));
  }

  /** Takes charge of something that is closed as soon as the run ends, which frees any wait on it. */
  own<Thing extends { close: CleanUp }>(create: () => Promise<Thing>): Promise<Thing> {
    return this.track(async () => {
      const thing = await create();
      const closed = (this.signal.aborted ? Promise.resolve() : once(this.signal, 'abort')).then(
        () => thing.close(),
      );
      this.defer('clients', () => closed);
      this.signal.throwIfAborted();
      return thing;
    });
  }

  offsetReader(): Promise<OffsetReader> {
    return this.connect(createOffsetReader(this.address));
  }

  /** For a group whose members run in another thread or process. */
  adoptGroup(groupId: string): void {
    if (!this.groupIds.includes(groupId)) this.groupIds.push(groupId);
  }

  member(config: MemberConfig): Promise<Member> {
    return this.track(async () => {
      this.adoptGroup(config.groupId);
      const member = new Member(this.address, config, this.onFailure);
      this.defer('clients', () => member.stop());
      await member.consumer.connect();
      return member;
    });
  }

  /** Runs work in the background. It must end when `signal` aborts; if it throws, the run fails. */
  background(work: () => Promise<unknown>): void {
    this.track(work).catch((error: unknown) => {
      if (!this.signal.aborted) this.onFailure(error);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.pending);
    const cleanUps = this.cleanUps.splice(0);
    for (const stage of TEARDOWN_ORDER) {
      const due = cleanUps.filter((cleanUp) => cleanUp.stage === stage);
      for (const result of await Promise.allSettled(due.map(({ run }) => run()))) {
        if (result.status === 'rejected') {
          console.error(`Could not release the ${stage} of a run: ${messageOf(result.reason)}`);
        }
      }
    }
  }

  private connect<Client extends OffsetReader | Producer>(client: Client): Promise<Client> {
    return this.track(async () => {
      this.defer('clients', () => client.disconnect());
      await client.connect();
      return client;
    });
  }

  /** Nothing new begins once the scope is closing, and closing waits for what has begun. */
  private async track<Result>(work: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const result = work();
    this.pending.add(result);
    try {
      return await result;
    } finally {
      this.pending.delete(result);
    }
  }

  private defer(stage: Stage, run: CleanUp): void {
    this.cleanUps.push({ stage, run });
  }
}

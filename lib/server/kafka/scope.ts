import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Admin, ICustomPartitioner, Producer } from 'kafkajs';
import type { Lane } from '../../lab/lane';
import { createAdmin, createOffsetReader, createProducer, type MemberConfig } from './clients';
import { configureGroup } from './group-config';
import { Member } from './member';
import type { OffsetReader } from './offsets';
import { connectPlacingProducer, type PlacingProducer } from './placing-producer';
import type { LocalBroker, Target } from './target';
import { configEntriesOf, createTopics, deleteGroups, deleteTopics, TOPIC_CONFIG } from './topics';

/** Deleting a topic breaks every client that still uses it, so the order matters. */
const TEARDOWN_ORDER = ['clients', 'groups', 'topics', 'admin'] as const;

type Stage = (typeof TEARDOWN_ORDER)[number];
type CleanUp = () => Promise<unknown>;

/** Hands a run its topics and clients, and takes them all back. Labs contain no teardown. */
export class Scope {
  /** Unrelated to the run's id, because anyone on the broker can list topics. */
  readonly prefix: string;
  readonly topics: string[] = [];
  readonly groupIds: string[] = [];
  private readonly closing = new AbortController();
  readonly signal = this.closing.signal;
  private readonly cleanUps: { stage: Stage; run: CleanUp }[] = [];
  private readonly pending = new Set<Promise<unknown>>();
  private readonly admin: Admin;

  constructor(
    readonly target: Target,
    /** Ends the run with this error as its reason. */
    readonly fail: (error: unknown) => void,
  ) {
    this.prefix = target.topicPrefix + randomBytes(6).toString('hex');
    this.admin = createAdmin(target.connection);
    this.defer('groups', () => deleteGroups(this.admin, this.groupIds));
    this.defer('topics', () => deleteTopics(this.admin, this.topics));
    this.defer('admin', () => this.admin.disconnect());
  }

  ownBroker(): LocalBroker {
    if (!this.target.local) throw new Error('This lab runs only on the course’s own broker.');
    return this.target.local;
  }

  createTopics(lanes: Lane[]): Promise<void> {
    return this.track(async () => {
      await this.admin.connect();
      const topics = lanes.map(({ topic }) => topic);
      this.target.journal?.note(this.prefix, { topics });
      this.topics.push(...topics);
      await createTopics(
        this.admin,
        lanes.map(({ topic, partitions, topicConfig = {} }) => ({
          topic,
          numPartitions: partitions,
          replicationFactor: this.target.replicationFactor,
          configEntries: [...TOPIC_CONFIG, ...configEntriesOf(topicConfig)],
        })),
      );
    });
  }

  producer(createPartitioner?: ICustomPartitioner): Promise<Producer> {
    return this.connect(createProducer(this.target.connection, createPartitioner));
  }

  placingProducer(createPartitioner?: ICustomPartitioner): Promise<PlacingProducer> {
    return connectPlacingProducer((watched) => this.producer(watched), createPartitioner);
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
    return this.connect(createOffsetReader(this.target.connection));
  }

  /** For a group whose members run in another thread or process. */
  adoptGroup(groupId: string): void {
    if (this.groupIds.includes(groupId)) return;
    this.target.journal?.note(this.prefix, { groupIds: [groupId] });
    this.groupIds.push(groupId);
  }

  /** The broker keeps a group's settings after the group, so they are taken back too. */
  configureGroup(groupId: string, settings: Record<string, string | number>): Promise<void> {
    return this.track(async () => {
      this.ownBroker();
      this.defer('topics', () => configureGroup(this.target.connection, groupId, {}));
      await configureGroup(this.target.connection, groupId, settings);
    });
  }

  member(config: MemberConfig): Promise<Member> {
    return this.track(async () => {
      this.adoptGroup(config.groupId);
      const member = new Member(this.target.connection, config, this.fail);
      this.defer('clients', () => member.stop());
      await member.consumer.connect();
      return member;
    });
  }

  /** Rejects if the run ends first. */
  pause(ms: number): Promise<void> {
    return delay(ms, undefined, { signal: this.signal });
  }

  /** Runs work in the background. It must end when `signal` aborts; if it throws, the run fails. */
  background(work: () => Promise<unknown>): void {
    this.track(work).catch((error: unknown) => {
      if (!this.signal.aborted) this.fail(error);
    });
  }

  /** Returns whatever went wrong. */
  async close(): Promise<unknown[]> {
    const { lost, journal } = this.target;
    const failures: unknown[] = [];
    this.closing.abort();
    await Promise.allSettled(this.pending);
    const cleanUps = this.cleanUps.splice(0);
    for (const stage of TEARDOWN_ORDER) {
      if (lost.aborted && (stage === 'groups' || stage === 'topics')) continue;
      const due = cleanUps.filter((cleanUp) => cleanUp.stage === stage);
      await Promise.all(
        due.map(({ run }) => run().catch((error: unknown) => failures.push(error))),
      );
    }
    await journal
      ?.close(this.prefix, { isClean: failures.length === 0 && !lost.aborted })
      .catch((error: unknown) => failures.push(error));
    return lost.aborted ? [] : failures;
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

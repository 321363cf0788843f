import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { formatCount } from '../../lab/format';
import type { Inspector } from '../kafka/inspector';
import type { PlacingProducer } from '../kafka/placing-producer';
import type { Scope } from '../kafka/scope';
import { BrokerView, type Topics } from './broker-view';
import * as rules from './contract-rules';
import type { Breach } from './contract-rules';
import { Copy, MAX_OUTPUT_CHARS, type WorkerProgram } from './copy';
import { isSettled, Mailroom } from './mailroom';
import { BrokenRule } from './outcomes';
import { ProviderDesk } from './provider-desk';
import { storyOf } from './story';
import type { Timeline } from './timeline';
import { evictMembers, findWorkerGroups, type WorkerGroup } from './worker-groups';

const LOOK_EVERY_MS = 200;
const MAX_CALLS = 50_000;

/** What an exercise tells the worker, and holds it to. */
export interface Conditions {
  quotaPerSecond: number;
  copyCount: number;
  allowsRepeats: boolean;
}

export interface CheckParts {
  scope: Scope;
  topics: Topics;
  producer: PlacingProducer;
  inspector: Inspector;
  timeline: Timeline;
  program: WorkerProgram;
  conditions: Conditions;
  onProcesses(groupIds: number[]): void;
  onOutput: (copyName: string, text: string) => void;
}

/** What an exercise works with: the mail, the provider, the broker and the worker's processes. */
export class Check {
  readonly timeline: Timeline;
  readonly mailroom: Mailroom;
  readonly desk: ProviderDesk;
  readonly view: BrokerView;
  readonly copies: Copy[] = [];
  private slowestLookMs = 0;
  private lookingSinceMs = Infinity;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly ending = new AbortController();
  private readonly processGroupIds = new Map<Copy, number>();
  private readonly watchers: (() => Breach | null | undefined)[] = [];

  constructor(private readonly parts: CheckParts) {
    const { scope, topics, producer, inspector, timeline, conditions } = parts;
    this.timeline = timeline;
    this.mailroom = new Mailroom(producer, topics, timeline);
    this.view = new BrokerView(inspector, scope.prefix, topics, this.mailroom, timeline);
    this.desk = new ProviderDesk(this.mailroom, timeline, {
      onCall: (call) => {
        if (this.desk.calls.length > MAX_CALLS)
          this.fail(rules.calledEndlessly(call, formatCount(MAX_CALLS)));
        this.changes.emit('change');
      },
      onAccepted: (call) => {
        const isAllowed = conditions.allowsRepeats && call.acceptance?.as === 'twice';
        if (!isAllowed) this.fail(rules.badAcceptance(call, this.desk.provider.honoursKeys));
        this.changes.emit('change');
      },
      onNonsense: (what) => {
        // A worker may pass an unreadable record on as it is, and let the 400 tell it so.
        if (!this.mailroom.mails.some(({ flaw }) => flaw)) this.fail(rules.sentNonsense(what));
      },
    });
    this.watch(() => this.view.deadLetters.map(rules.badDeadLetter).find(Boolean));
    this.watch(() => {
      const other = this.view.groups.find(({ groupId }) => !groupId.startsWith(scope.prefix));
      return other && rules.usedOtherGroup(other.groupId, scope.prefix);
    });
  }

  /** The longest that the broker has kept the checker waiting, the present look included. */
  get brokerStallMs(): number {
    return Math.max(this.slowestLookMs, this.timeline.elapsedMs - this.lookingSinceMs);
  }

  async open(): Promise<void> {
    const { scope } = this.parts;
    await this.desk.open(scope);
    scope.background(async () => {
      while (!this.ending.signal.aborted) {
        await this.look();
        await delay(LOOK_EVERY_MS);
      }
    });
  }

  /** Holds the worker to a rule from now on, at each look at the broker. */
  watch(findBreach: () => Breach | null | undefined): void {
    this.watchers.push(findBreach);
  }

  broken({ mail, moments = [], ending, ...words }: Breach): BrokenRule {
    const last = ending ? [{ atMs: this.timeline.elapsedMs, text: ending }] : [];
    const story = mail ? storyOf(mail, this.timeline, [...moments, ...last]) : [];
    return new BrokenRule({ ...words, story });
  }

  /** Ends the check from a callback. The first reason stands. */
  fail(breach: Breach | null | undefined): void {
    if (breach && !this.ending.signal.aborted) this.end(this.broken(breach));
  }

  end(reason: unknown): void {
    this.ending.abort(reason);
    this.changes.emit('change');
  }

  /** Resolves once `test` gives a value. It throws if the check has ended, or if `test` throws. */
  async until<Value>(test: () => Value | false | null | undefined): Promise<Value> {
    for (;;) {
      this.ending.signal.throwIfAborted();
      const value = test();
      if (value) return value;
      await once(this.changes, 'change');
    }
  }

  async pause(ms: number): Promise<void> {
    await delay(ms, undefined, { signal: this.ending.signal }).catch(() => undefined);
    this.ending.signal.throwIfAborted();
  }

  async start(name: string): Promise<Copy> {
    const { scope, topics, program, conditions, onOutput } = this.parts;
    this.ending.signal.throwIfAborted();
    const copy = new Copy(name);
    this.copies.push(copy);
    const contract = {
      KAFKA_BROKERS: scope.target.connection.brokers.join(),
      URGENT_TOPIC: topics.urgent,
      BULK_TOPIC: topics.bulk,
      RETRY_TOPIC: topics.retry,
      DEAD_LETTER_TOPIC: topics.deadLetter,
      GROUP_PREFIX: scope.prefix,
      PROVIDER_URL: this.desk.urlFor(copy),
      QUOTA_PER_SECOND: String(conditions.quotaPerSecond),
      WORKER_ID: name,
      WORKER_COPIES: String(conditions.copyCount),
    };
    await copy.start(program, contract, {
      onStart: (groupId) => this.noteProcess(copy, groupId),
      onOutput: (text) => {
        onOutput(name, text);
        if (copy.outputChars > MAX_OUTPUT_CHARS) this.fail(rules.flooded(name));
      },
      onEnd: (how) => this.noteEnd(copy, how),
    });
    return copy;
  }

  findGroups(): Promise<WorkerGroup[]> {
    return findWorkerGroups(this.parts.inspector, this.parts.scope.prefix);
  }

  evict(groups: WorkerGroup[]): Promise<void> {
    return evictMembers(this.parts.inspector, groups);
  }

  private noteProcess(copy: Copy, groupId: number | null): void {
    if (groupId === null) this.processGroupIds.delete(copy);
    else this.processGroupIds.set(copy, groupId);
    this.parts.onProcesses([...this.processGroupIds.values()]);
  }

  private noteEnd(copy: Copy, how: string): void {
    this.noteProcess(copy, null);
    if (copy.wasKilled) return;
    if (copy.wasToldToStop) return this.timeline.incident(`${copy.name} has exited ${how}.`);
    const lastCall = this.desk.calls.findLast((call) => call.copy === copy);
    const unreadable = this.mailroom.mails.find(
      (mail) => (mail.flaw === 'not-json' || mail.flaw === 'tombstone') && !isSettled(mail),
    );
    this.timeline.incident(`${copy.name} exits ${how}.`, 'exit');
    this.fail(rules.exited(copy.name, how, lastCall, unreadable));
  }

  private async look(): Promise<void> {
    this.lookingSinceMs = this.timeline.elapsedMs;
    await this.view.refresh();
    this.slowestLookMs = this.brokerStallMs;
    this.lookingSinceMs = Infinity;
    for (const findBreach of this.watchers) this.fail(findBreach());
    this.changes.emit('change');
  }
}

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { FRAME_INTERVAL_MS, isOver, type Frame } from '../../lab/frame';
import { definitionOf, type Scenario } from '../../lab/scenario';
import { checkCommands } from '../broker/check-commands';
import type { Config } from '../config/config';
import { messageOf, Refusal } from '../errors';
import { parseOrRefuse } from '../http/parse';
import { reasonForFailure } from '../kafka/causes';
import type { Target } from '../kafka/target';
import { startLab } from '../labs';
import type { ServerDelay } from '../meter/server-delay';
import type { BacklogWriter } from '../workload/backlog-writer';
import { FrameFeed } from './frame-feed';
import type { LiveLab } from './lab';
import { RateLimit } from './rate-limit';
import { Scope } from './scope';

const MAX_ACTIONS_PER_SECOND = 20;
const MAX_RUN_MS = 60 * 60_000;
/** Ticks further apart than this mean that the whole process stood still. */
const MAX_TICK_GAP_MS = 5_000;

export interface RunSurroundings extends Pick<Config, 'limits' | 'isShared'> {
  backlogWriter: BacklogWriter;
  serverDelay: ServerDelay;
}

/** One reader's live scenario. It waits in line until `begin` is called. */
export class Run {
  /** Whoever knows the id owns the run. */
  readonly id = randomBytes(18).toString('base64url');
  readonly feed = new FrameFeed();
  /** Resolves when the run has ended and given everything back. */
  readonly released: Promise<void>;
  scope: Scope | null = null;
  private readonly ending = new AbortController();
  private readonly actionRate = new RateLimit(MAX_ACTIONS_PER_SECOND);
  private lab: LiveLab | null = null;
  private startedAtMs = performance.now();
  private actedAtMs = this.startedAtMs;
  private watchedAtMs = this.startedAtMs;
  // The wall clock, because the other stands still while a machine sleeps.
  private tickedAt = Date.now();

  constructor(
    readonly scenario: Scenario,
    readonly reader: string,
    readonly target: Target,
    private readonly surroundings: RunSurroundings,
  ) {
    const ticker = setInterval(() => this.guarded(() => this.tick()), FRAME_INTERVAL_MS);
    this.released = once(this.ending.signal, 'abort').then(async () => {
      clearInterval(ticker);
      for (const failure of (await this.scope?.close()) ?? []) {
        console.error(`Could not clear up after a run: ${messageOf(failure)}`);
      }
    });
  }

  get phase(): Frame['phase'] {
    return this.feed.frame.phase;
  }

  get hasNothingLeftToShow(): boolean {
    return this.lab?.isFinished?.() ?? false;
  }

  showPlace(place: number): void {
    this.publish({ message: `The lab is full. You are number ${place} in line.` });
  }

  /** Its last frame must hold the result, which may be newer than the last tick. */
  makeRoom(): void {
    this.guarded(() => this.publish());
    this.end('ended', 'These are the results. The run has made room for the next reader.');
  }

  begin(): void {
    const scope = (this.scope = new Scope(this.target, (error) =>
      this.end('failed', reasonForFailure(error)),
    ));
    this.startedAtMs = this.actedAtMs = performance.now();
    this.publish({ phase: 'starting', message: 'Connecting to Kafka' });
    scope.background(() => this.start(scope));
  }

  act(body: unknown): void {
    const { actions } = definitionOf(this.scenario);
    if (!actions) throw new Refusal(400, 'This lab takes no actions.');
    const action = parseOrRefuse(actions, body);
    if (!this.lab)
      throw new Refusal(409, `This run ${isOver(this.phase) ? 'has ended' : 'is still starting'}.`);
    if (!this.actionRate.tryTake()) {
      throw new Refusal(429, `Too many actions: the limit is ${MAX_ACTIONS_PER_SECOND} a second.`);
    }
    this.actedAtMs = performance.now();
    this.lab.act?.(action);
    this.publish();
  }

  /** For a reader who follows the run without a stream. */
  noteWatched(): void {
    this.watchedAtMs = performance.now();
  }

  end(phase: 'ended' | 'failed', reason: string): void {
    if (isOver(this.phase)) return;
    this.lab = null;
    this.publish({ phase, message: reason });
    this.ending.abort();
  }

  private async start(scope: Scope): Promise<void> {
    const { backlogWriter, isShared } = this.surroundings;
    const report = this.feed.reporter(() => this.elapsedMs());
    const lab = await startLab(this.scenario, { scope, backlogWriter, report });
    if (isOver(this.phase)) return;
    this.lab = lab;
    // They name this machine's folders and ports, which are of no use to a reader elsewhere.
    const checks = isShared
      ? []
      : (lab.checks ?? checkCommands(this.target, scope.groupIds, scope.topics));
    this.publish({ phase: 'live', message: '', checks });
  }

  /** A fault in one lab must not reach the timers that every run shares a process with. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.end('failed', reasonForFailure(error));
    }
  }

  private tick(): void {
    const { idleMs, reattachMs } = this.surroundings.limits;
    const gapMs = Date.now() - this.tickedAt;
    const hasBegun = this.phase !== 'waiting';
    this.tickedAt = Date.now();
    if (this.feed.streamCount > 0) this.noteWatched();

    if (hasBegun && gapMs > MAX_TICK_GAP_MS) {
      this.end(
        'ended',
        `The run ended because the server slept or stalled for ${Math.round(gapMs / 1_000)} s.`,
      );
    } else if (performance.now() - this.watchedAtMs > reattachMs) {
      this.end('ended', 'The run ended because its page was closed.');
    } else if (hasBegun && performance.now() - this.actedAtMs > idleMs) {
      this.end('ended', 'The run ended because it was left idle.');
    } else if (this.elapsedMs() > MAX_RUN_MS) {
      this.end('ended', 'The run reached its limit of one hour.');
    } else {
      this.publish();
    }
  }

  private publish(change: Partial<Frame> = {}): void {
    this.feed.publish({
      elapsedMs: this.elapsedMs(),
      serverDelayMs: this.surroundings.serverDelay.worstMs,
      ...(this.lab && { state: this.lab.sample() }),
      ...change,
    });
  }

  private elapsedMs(): number {
    return Math.round(performance.now() - this.startedAtMs);
  }
}

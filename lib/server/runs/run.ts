import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { FRAME_INTERVAL_MS, isOver, type Frame } from '../../lab/frame';
import { LAB_CONTRACTS, type Scenario } from '../../lab/scenario';
import { checkCommands } from '../broker/check-commands';
import type { RunLimits } from '../config';
import { messageOf, Refusal } from '../errors';
import { parseOrRefuse } from '../http/parse';
import { startLab } from '../labs';
import type { BacklogWriter } from '../workload/backlog-writer';
import type { LabContext, LiveLab, Reporter } from './lab';
import { RateLimit } from './rate-limit';
import { Scope } from './scope';

const MAX_ACTIONS_PER_SECOND = 20;
const MAX_STREAMS = 8;
const MAX_MARKS = 30;
const MAX_RUN_MS = 60 * 60_000;

export interface RunSurroundings {
  broker: LabContext['broker'];
  backlogWriter: BacklogWriter;
  limits: RunLimits;
}

/** One reader's live scenario. */
export class Run {
  /** Whoever knows the id owns the run. */
  readonly id = randomBytes(18).toString('base64url');
  /** Resolves when the run has ended and given everything back. */
  readonly released: Promise<void>;
  private frame: Frame = {
    sequence: 0,
    phase: 'starting',
    message: 'Connecting to Kafka',
    elapsedMs: 0,
    tasksDone: [],
    marks: [],
    measurements: {},
    checks: [],
    state: null,
  };
  private frameJson = JSON.stringify(this.frame);
  private readonly events = new EventEmitter();
  private readonly startedAtMs = performance.now();
  private readonly actionRate = new RateLimit(MAX_ACTIONS_PER_SECOND);
  private readonly scope: Scope;
  private lab: LiveLab | null = null;
  private streamCount = 0;
  private actedAtMs = this.startedAtMs;
  private watchedAtMs = this.startedAtMs;

  constructor(
    readonly scenario: Scenario,
    private readonly surroundings: RunSurroundings,
  ) {
    this.scope = new Scope(surroundings.broker.address, (error) => this.fail(error));
    const ticker = setInterval(() => this.tick(), FRAME_INTERVAL_MS);
    this.released = once(this.events, 'over').then(() => {
      clearInterval(ticker);
      return this.scope.close();
    });
    this.scope.background(() => this.start());
  }

  get isOver(): boolean {
    return isOver(this.frame.phase);
  }

  get latestFrameJson(): string {
    return this.frameJson;
  }

  act(body: unknown): void {
    const action = parseOrRefuse(LAB_CONTRACTS[this.scenario.lab].actionSchema, body);
    if (!this.lab) {
      const state = isOver(this.frame.phase) ? 'has ended' : 'is still starting';
      throw new Refusal(409, `This run ${state}.`);
    }
    if (!this.actionRate.tryTake()) {
      throw new Refusal(429, `Too many actions: the limit is ${MAX_ACTIONS_PER_SECOND} a second.`);
    }
    this.actedAtMs = performance.now();
    this.lab.act?.(action);
    this.publish();
  }

  refuseIfCrowded(): void {
    if (this.streamCount >= MAX_STREAMS) {
      throw new Refusal(429, `A run can have at most ${MAX_STREAMS} open streams.`);
    }
  }

  /** Yields the newest frame each time it is asked, so a slow reader skips frames and queues none. */
  async *frames(signal: AbortSignal): AsyncGenerator<string> {
    this.streamCount += 1;
    try {
      for (let sent = ''; ;) {
        if (sent === this.frameJson) await once(this.events, 'frame', { signal });
        const wasOver = isOver(this.frame.phase);
        yield (sent = this.frameJson);
        if (wasOver) return;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.streamCount -= 1;
    }
  }

  end(phase: 'ended' | 'failed', reason: string): void {
    if (isOver(this.frame.phase)) return;
    this.lab = null;
    this.publish({ phase, message: reason });
    this.events.emit('over');
  }

  private async start(): Promise<void> {
    const { scope, surroundings } = this;
    const { backlogWriter, broker } = surroundings;
    const lab = await startLab(this.scenario, {
      scope,
      backlogWriter,
      broker,
      report: this.reporter(),
    });
    scope.signal.throwIfAborted();
    if (isOver(this.frame.phase)) return;
    this.lab = lab;
    const checks = lab.checks ?? checkCommands(broker, scope.groupIds, scope.topics);
    this.publish({ phase: 'live', message: '', checks });
  }

  private reporter(): Reporter {
    return {
      step: (message) => {
        if (this.frame.phase === 'starting') this.publish({ message });
      },
      mark: (label) => {
        const mark = { atMs: this.elapsedMs(), label };
        this.frame.marks = [...this.frame.marks, mark].slice(-MAX_MARKS);
      },
      taskDone: (task) => {
        if (!this.frame.tasksDone.includes(task)) this.frame.tasksDone.push(task);
      },
      measured: (name, measurement) => {
        this.frame.measurements[name] = measurement;
      },
      measuredOnce: (name, measurement) => {
        const earlier = this.frame.measurements[name];
        if (!earlier || earlier.caveat) this.frame.measurements[name] = measurement;
      },
    };
  }

  private fail(error: unknown): void {
    this.end('failed', `The run stopped on an error: ${messageOf(error)}`);
  }

  private tick(): void {
    const nowMs = performance.now();
    const { idleMs, reattachMs } = this.surroundings.limits;
    if (this.streamCount > 0) this.watchedAtMs = nowMs;

    if (nowMs - this.watchedAtMs > reattachMs) {
      this.end('ended', 'The run ended because its page was closed.');
    } else if (nowMs - this.actedAtMs > idleMs) {
      this.end('ended', 'The run ended because it was left idle.');
    } else if (this.elapsedMs() > MAX_RUN_MS) {
      this.end('ended', 'The run reached its limit of one hour.');
    } else {
      this.publish();
    }
  }

  private publish(change: Partial<Frame> = {}): void {
    const state = this.lab ? this.lab.sample() : this.frame.state;
    Object.assign(this.frame, { elapsedMs: this.elapsedMs(), state }, change);
    this.frame.sequence += 1;
    this.frameJson = JSON.stringify(this.frame);
    this.events.emit('frame');
  }

  private elapsedMs(): number {
    return Math.round(performance.now() - this.startedAtMs);
  }
}

import type { LabName, Scenario } from '../../lab/scenario';
import type { RunLimits } from '../config';
import { Refusal } from '../errors';
import type { BacklogWriter } from '../workload/backlog-writer';
import { Run, type RunSurroundings } from './run';

/** A reader who comes back within this time is told why their run ended. */
const KEEP_LAST_FRAME_MS = 5 * 60_000;
const MAX_KEPT_RUNS = 100;

/** Each run of these labs starts four processes. */
const PROCESS_LIMITS: Partial<Record<LabName, { runs: number; refusal: string }>> = {
  replication: {
    runs: 1,
    refusal: 'The three-broker cluster is in use, by another reader or another tab.',
  },
  commits: { runs: 6, refusal: 'This lab starts worker processes, and takes 6 runs at a time.' },
};

export class RunRegistry {
  private readonly holdingResources = new Map<string, Run>();
  private readonly released = new Map<string, Run>();

  constructor(
    private readonly limits: RunLimits,
    private readonly backlogWriter: BacklogWriter,
  ) {}

  start(scenario: Scenario, broker: RunSurroundings['broker']): Run {
    const { limits, backlogWriter } = this;
    if (this.holdingResources.size >= limits.maxRuns) {
      throw new Refusal(429, `The lab is full: it takes ${limits.maxRuns} runs at a time.`);
    }
    const limit = PROCESS_LIMITS[scenario.lab];
    const isRival = (run: Run): boolean => run.scenario.lab === scenario.lab && !run.isOver;
    if (limit && [...this.holdingResources.values()].filter(isRival).length >= limit.runs) {
      throw new Refusal(429, limit.refusal);
    }
    const run = new Run(scenario, { broker, backlogWriter, limits });
    this.holdingResources.set(run.id, run);
    void run.released.then(() => this.retire(run));
    return run;
  }

  find(id: string): Run {
    const run = this.holdingResources.get(id) ?? this.released.get(id);
    if (!run) throw new Refusal(404, 'There is no such run. It may have ended.');
    return run;
  }

  failAll(reason: string): void {
    for (const run of this.holdingResources.values()) run.end('failed', reason);
  }

  private retire(run: Run): void {
    const { id } = run;
    this.holdingResources.delete(id);
    this.released.set(id, run);
    setTimeout(() => this.released.delete(id), KEEP_LAST_FRAME_MS).unref();
    const [oldestId] = this.released.keys();
    if (oldestId && this.released.size > MAX_KEPT_RUNS) this.released.delete(oldestId);
  }
}

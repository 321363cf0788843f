import { definitionOf, type Scenario } from '../../lab/scenario';

/** A reader is given this long to look at a result, or to press the next button. */
const LOOK_MS = 5_000;
/** A reader who has pressed nothing for this long, with nothing under way, has finished. */
const UNTOUCHED_MS = 60_000;
/** A hidden tab looks in every 20 seconds, so only a closed page is silent for this long. */
const UNWATCHED_MS = 25_000;
/** An open page that has no stream asks for frames more often than this. */
const ON_SCREEN_MS = 1_000;

/** A run's claim on the machine, and what its reader has lately done to keep it. A load of 1 fills two cores. */
export class Place {
  /** What the lab holds beyond its usual load, as for a backlog. */
  extraLoad = 0;
  request: { load: number; grant: () => void } | null = null;
  /** Whether the same reader has since asked for another run. */
  hasSuccessor = false;
  actedAtMs = performance.now();
  watchedAtMs = this.actedAtMs;
  readonly usualLoad: number;
  private busyAtMs = this.actedAtMs;
  private taskCount = 0;

  constructor(
    private readonly scenario: Scenario,
    private readonly onRequest: () => void,
  ) {
    this.usualLoad = 1 / definitionOf(scenario).runsAtOnce(scenario.settings);
  }

  /** Resolves when the run may add this load, or when `signal` aborts. */
  untilRoomFor(load: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        if (this.request === request) this.request = null;
        // Node keeps a combined signal for as long as it has a listener, and the whole run with it.
        signal.removeEventListener('abort', end);
        resolve();
      };
      const request = { load, grant: (): void => ((this.extraLoad = load), end()) };
      this.request = request;
      signal.addEventListener('abort', end);
      this.onRequest();
    });
  }

  shrinkTo(load: number): void {
    this.extraLoad = Math.min(this.extraLoad, load);
  }

  /** A task can tick long after the press that led to it, and its result should be seen too. */
  noteProgress(isBusy: boolean, taskCount: number): void {
    if (isBusy || taskCount > this.taskCount) this.busyAtMs = performance.now();
    this.taskCount = taskCount;
  }

  /** Whether the reader has closed the page, or has left it for another lab. */
  get isAbandoned(): boolean {
    return performance.now() - this.watchedAtMs > (this.hasSuccessor ? ON_SCREEN_MS : UNWATCHED_MS);
  }

  /** Whether the reader is done with a run that has nothing under way. */
  isDoneWith(tasksDone: string[]): boolean {
    const definition = definitionOf(this.scenario);
    if (!definition.actions) return true;
    const tasks = definition.lastTasks?.(this.scenario.settings) ?? definition.tasks;
    const isFinished = this.hasSuccessor || tasks.every((task) => tasksDone.includes(task));
    const quietMs = performance.now() - Math.max(this.actedAtMs, this.busyAtMs);
    return quietMs > (isFinished ? LOOK_MS : UNTOUCHED_MS);
  }
}

import { mean, median } from 'd3-array';
import { HELD_UP_MS, measurementOf, type Fault, type Stage } from '../../../lab/faults/state';
import type { Reporter } from '../lab';
import type { TimedProbe as Probe } from './probes';

const QUICK_MS = 150;
/** Under one group id, a reset that has waited this long counts as not sent. */
const STUCK_MS = 2_000;

/** How the probes show a fault, and how they answer its guess. */
interface Reading {
  showsFault: (probe: Probe) => boolean;
  showsCure: (probe: Probe) => boolean;
  hasOutcome: (probe: Probe) => boolean;
  measure: (probes: Probe[]) => number | undefined;
  /** A fair measurement passes over the first probes, while the fault builds up, and takes the next. */
  skipped: number;
  sampled: number;
  /** Whether the fault leaves a queue, which also holds up probes created after the fix. */
  leavesQueue?: boolean;
}

const BY_WAIT = {
  showsFault: ({ waitMs, lostMs }) => waitMs - lostMs > HELD_UP_MS,
  showsCure: ({ isSent, waitMs }) => isSent && waitMs < QUICK_MS,
  hasOutcome: ({ isSent }) => isSent,
  measure: (probes) => median(probes, ({ waitMs }) => waitMs),
} satisfies Partial<Reading>;

const READINGS: Record<Fault, Reading> = {
  'shared-quota': { ...BY_WAIT, skipped: 1, sampled: 1, leavesQueue: true },
  'blocked-loop': { ...BY_WAIT, skipped: 2, sampled: 5 },
  mislabelled: { ...BY_WAIT, skipped: 5, sampled: 3, leavesQueue: true },
  'key-in-both': {
    showsFault: ({ isRight }) => isRight === false,
    showsCure: ({ isRight }) => isRight === true,
    hasOutcome: ({ isRight }) => isRight !== undefined,
    measure: (probes) => mean(probes, ({ isRight }) => (isRight ? 0 : 100)),
    skipped: 0,
    sampled: 10,
  },
  'shared-group': {
    ...BY_WAIT,
    hasOutcome: ({ isSent, waitMs }) => isSent || waitMs > STUCK_MS,
    measure: (probes) => mean(probes, ({ isSent }) => (isSent ? 100 : 0)),
    skipped: 1,
    sampled: 6,
  },
};

/** Ticks a task only when the mail shows it, never because a button was pressed. */
export class Findings {
  private readonly reading: Reading;
  private hasBeenBroken = false;
  /** The sequence number of the newest probe that has shown the fault. */
  private lastHarmed: number | null = null;
  /** The sequence number of the newest probe from before the fault was last switched on. */
  private lastBeforeBreak = -1;

  constructor(
    private readonly fault: Fault,
    private readonly report: Reporter<'faults'>,
  ) {
    this.reading = READINGS[fault];
  }

  review(stage: Stage, probes: Probe[]): void {
    this.hasBeenBroken ||= stage === 'broken';
    if (this.hasBeenBroken) this.tickTasks(probes);
    this.measure(stage, probes);
  }

  /** A probe is judged by the stage that it was created in, however soon the reader moves on. */
  private tickTasks(probes: Probe[]): void {
    const { showsFault, showsCure, leavesQueue } = this.reading;
    const isExposed = ({ stage }: Probe): boolean =>
      stage === 'broken' || (stage === 'fixed' && Boolean(leavesQueue));
    const harmed = probes.findLast((probe) => isExposed(probe) && showsFault(probe));
    const lastHarmed = (this.lastHarmed = harmed?.sequence ?? this.lastHarmed);
    if (lastHarmed === null) return;
    this.report.taskDone('broken');
    const later = probes.filter(
      ({ stage, sequence }) => stage === 'fixed' && sequence > lastHarmed,
    );
    if (later.some(showsCure)) this.report.taskDone('fixed');
  }

  private measure(stage: Stage, probes: Probe[]): void {
    const { hasOutcome, measure, skipped, sampled } = this.reading;
    const report = (sample: Probe[], judged: Probe[], caveat?: string): void => {
      const value = measure(sample);
      if (value === undefined) return;
      this.report.measured(
        measurementOf(this.fault),
        { value, caveat, waits: judged },
        { keepsFirst: true },
      );
    };
    if (stage === 'broken') {
      const sinceBreak = probes.filter(
        (probe) => probe.stage === 'broken' && probe.sequence > this.lastBeforeBreak,
      );
      // The sample moves on with the probes, so that a disturbed one is soon followed by a fair one.
      const sample = sinceBreak.slice(skipped).filter(hasOutcome).slice(-sampled);
      // A stall can empty the fault's queue, which then has to build up again.
      const judged = sinceBreak.filter(hasOutcome).slice(-sampled - skipped);
      if (sample.length === sampled) report(sample, judged);
    } else {
      this.lastBeforeBreak = probes.at(-1)?.sequence ?? -1;
      const sample = probes.filter((probe) => probe.stage === 'broken' && hasOutcome(probe));
      report(sample, sample, 'the fault was on too briefly');
    }
  }
}

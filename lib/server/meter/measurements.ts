import { max } from 'd3-array';
import type { Frame, Measurement } from '../../lab/frame';
import type { MeasurementSet, Range } from '../../lab/measurement';
import { nowMs } from './clock';
import { since, type Basis, type Fairness } from './fairness';

/** A figure as its lab has measured it. Unless it names its own time, it rests on the whole run so far. */
export interface Result extends Omit<Basis, 'leverage'> {
  value: number;
  /** What the reader did that keeps this from answering the question as it was asked. */
  caveat?: string;
  /** What a count would have been without the lost time, if its lab can tell. */
  recount?: (lostMsIn: Fairness['lostMsIn']) => number;
  /** Whether it is a result that the task does not ask for, such as a missed target. */
  missesTask?: boolean;
}

interface Judged {
  result: Result;
  disturbance: string | undefined;
  range: Range;
}

function measurementOf(
  { result: { value, caveat }, disturbance }: Judged,
  stands: boolean,
): Measurement {
  if (caveat || !disturbance) return { value, caveat };
  return { value, caveat: disturbance, isDisturbed: true, ...(stands && { isSettled: true }) };
}

function rankOf({ caveat, isSettled }: Measurement): number {
  return caveat ? Number(isSettled ?? false) : 2;
}

/** Judges each result of a run as its lab's definition says, keeps the best, and ticks the tasks that rest on them. */
export class Measurements {
  private judgedByName = new Map<string, Judged>();
  private liveSinceMs = nowMs();

  constructor(
    private readonly sets: MeasurementSet[],
    private readonly fairness: Fairness,
    private readonly frame: Pick<Frame, 'measurements' | 'tasksDone'>,
  ) {}

  noteLive(): void {
    this.liveSinceMs = nowMs();
  }

  /**
   * Returns the result as it is judged. It replaces an earlier one that is no better.
   *
   * @param keepsFirst for a figure that would otherwise change with every frame: the first fair one stays, and is returned
   */
  readonly report = (name: string, result: Result, { keepsFirst = false } = {}): Measurement => {
    const { frame, judgedByName } = this;
    const set = this.sets.find(({ names }) => names.includes(name));
    if (!set) throw new Error(`The lab’s definition has no measurement “${name}”.`);
    const earlier = frame.measurements[name];
    if (keepsFirst && earlier && !earlier.caveat) return earlier;

    const judged = new Map(judgedByName).set(name, this.judge(set, result));
    const all = set.names.flatMap((other) => judged.get(other) ?? []);
    const stands =
      all.length === set.names.length &&
      (all.every(({ disturbance }) => !disturbance) ||
        !!set.isSettled?.(...all.map(({ range }) => range)));
    // A result that is not kept, such as one that the reader spoilt, can still show the task.
    if (set.task && stands && !result.missesTask && !frame.tasksDone.includes(set.task))
      frame.tasksDone.push(set.task);

    const later = measurementOf(judged.get(name) as Judged, stands);
    if (earlier && rankOf(earlier) > rankOf(later)) return keepsFirst ? earlier : later;
    this.judgedByName = judged;
    for (const [other, each] of judged)
      if (set.names.includes(other)) frame.measurements[other] = measurementOf(each, stands);
    return later;
  };

  private judge({ kind, leverage = 1 }: MeasurementSet, result: Result): Judged {
    const { value, waits, recount, span = waits ? undefined : since(this.liveSinceMs) } = result;
    const disturbance =
      kind === 'exact' ? undefined : this.fairness.judge({ ...result, span, leverage });
    if (!disturbance) return { result, disturbance, range: { least: value, most: value } };

    const { lostMsIn } = this.fairness;
    const lostMs = leverage * (max(waits ?? [], lostMsIn) ?? (span ? lostMsIn(span) : 0));
    const spanMs = span ? span.toMs - span.fromMs : 0;
    const other = {
      time: Math.max(0, value - lostMs),
      rate: lostMs < spanMs ? (value * spanMs) / (spanMs - lostMs) : Infinity,
      count: recount?.(lostMsIn),
      exact: value,
    }[kind];
    const range =
      other === undefined
        ? { least: 0, most: Infinity }
        : { least: Math.min(value, other), most: Math.max(value, other) };
    return { result, disturbance, range };
  }
}

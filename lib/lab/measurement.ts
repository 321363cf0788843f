/** What a figure may have been, had the machine lost no time. Both ends are its value if it is fair. */
export interface Range {
  least: number;
  most: number;
}

/** Figures that a lab measures and reads together. The engine judges them, and ticks their task. */
export interface MeasurementSet<Task = string> {
  names: string[];
  /**
   * What lost time does to them: nothing to an `exact` figure, and anything to a `count`.
   * It lengthens a `time` and lowers a `rate`.
   */
  kind: 'exact' | 'time' | 'rate' | 'count';
  /** How many times over they feel each moment that is lost. */
  leverage?: number;
  /** For a want of CPU that shows only in the machine's: in other processes, or in gaps too short to count. */
  needsSpareCpu?: boolean;
  /** Whether the lab's conclusion is the same anywhere in these ranges. Without this, only fair figures stand. */
  isSettled?: (...ranges: Range[]) => boolean;
  /** It ticks once all the figures are in, and stand. */
  task?: Task;
}

export const exactly = (...names: string[]): MeasurementSet<never>[] => [{ names, kind: 'exact' }];

/** For a conclusion that says only on which side of a line each figure lies. */
export function clearOf(line: number): (...ranges: Range[]) => boolean {
  return (...ranges) => ranges.every(({ least, most }) => most <= line || least > line);
}

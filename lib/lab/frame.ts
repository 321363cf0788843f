export const FRAME_INTERVAL_MS = 250;

export type RunPhase = 'waiting' | 'starting' | 'live' | 'ended' | 'failed';

/** Something the reader did, drawn on the charts. */
export interface Mark {
  atMs: number;
  label: string;
}

/** A result that a guess can be compared with. */
export interface Measurement {
  value: number;
  /** Why this result does not answer the question as it was asked. */
  caveat?: string;
  /** Whether the machine, and not the reader, is the cause of the caveat. */
  isDisturbed?: true;
  /** Whether the lab's conclusion stands all the same, with the lost time allowed for. */
  isSettled?: true;
}

export interface CheckCommand {
  purpose: string;
  command: string;
}

/** A whole snapshot of a run. A reader who misses any number of frames needs only the next. */
export interface Frame<State = unknown> {
  /** Rises with each frame of a run. */
  sequence: number;
  phase: RunPhase;
  /** The place in line while waiting; the step while starting; the reason once ended or failed. */
  message: string;
  elapsedMs: number;
  /** The longest that the lab server itself has lately been held up. */
  serverDelayMs: number;
  /** Why the figures of the last few seconds are not a fair test. */
  disturbance?: string;
  tasksDone: string[];
  marks: Mark[];
  measurements: Record<string, Measurement>;
  checks: CheckCommand[];
  /** The lab's own figures; null until the run is live. */
  state: State | null;
  /** While in line for an exclusive lab, the figures of the run that has it. */
  watchedState?: State;
}

/** Whether the machine has left a result's conclusion open, so that it must be measured again. */
export function isInDoubt({ isDisturbed, isSettled }: Measurement): boolean {
  return Boolean(isDisturbed && !isSettled);
}

export function isOver(phase: RunPhase): boolean {
  return phase === 'ended' || phase === 'failed';
}

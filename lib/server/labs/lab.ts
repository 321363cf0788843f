import type { CheckCommand } from '../../lab/frame';
import type { ActionOf, LabName, SettingsOf, StateOf, TaskOf } from '../../lab/scenario';
import type { RunContext } from '../meter/run-context';

export interface Result {
  value: number;
  /** What the reader did that keeps this from answering the question as it was asked. */
  caveat?: string;
  /** What the machine did, as `Fairness` has judged it. */
  disturbance?: string;
}

/** What a lab tells the reader, apart from its state. */
export interface Reporter<Name extends LabName = LabName> {
  step(text: string): void;
  mark(label: string): void;
  taskDone(task: TaskOf<Name>): void;
  /** Replaces the earlier result, unless that was fair and this one is not. */
  measured(name: string, result: Result): void;
  /** Keeps the first fair result, for a figure that would otherwise change with every frame. */
  measuredOnce(name: string, result: Result): void;
}

export interface LabContext<Name extends LabName> extends RunContext {
  settings: SettingsOf<Name>;
  report: Reporter<Name>;
  /** A load of 1 fills two cores. */
  place: {
    untilRoomFor(load: number, signal: AbortSignal): Promise<void>;
    shrinkTo(load: number): void;
  };
}

export interface LiveLab<Name extends LabName> {
  /** Called once per frame. */
  sample(): StateOf<Name>;
  act?(action: ActionOf<Name>): void;
  /** Whether it is in the middle of something that its reader would be sorry to lose. */
  isBusy?(): boolean;
  /** In place of the usual commands, which look at the run's groups on the shared broker. */
  checks?: CheckCommand[];
}

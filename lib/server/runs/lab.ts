import type { CheckCommand, Measurement } from '../../lab/frame';
import type { BacklogWriter } from '../workload/backlog-writer';
import type { Scope } from './scope';

/** What a lab tells the reader, apart from its state. */
export interface Reporter<Task extends string = string> {
  step(text: string): void;
  mark(label: string): void;
  taskDone(task: Task): void;
  measured(name: string, measurement: Measurement): void;
  /** Keeps the first fair result, for a figure that would otherwise change with every frame. */
  measuredOnce(name: string, measurement: Measurement): void;
}

export interface LabContext<Task extends string = string> {
  scope: Scope;
  report: Reporter<Task>;
  backlogWriter: BacklogWriter;
}

export interface LiveLab<State = unknown, Action = unknown> {
  /** Called once per frame. */
  sample(): State;
  /** Left out by a lab whose contract accepts no action. */
  act?(action: Action): void;
  /** True once it only shows a result, and so may give its place to a reader in line. */
  isFinished?(): boolean;
  /** In place of the usual commands, which look at the run's groups on the shared broker. */
  checks?: CheckCommand[];
}

import type { Scope } from '../kafka/scope';
import type { Fairness } from './fairness';

/** What the engine needs of a run. */
export interface RunContext {
  scope: Scope;
  fairness: Fairness;
  report: { step(text: string): void };
}

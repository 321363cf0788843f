import type { Frame } from './frame';
import type { Scenario } from './scenario';

/** The frames of one real run, as the lab server sent them, less the commands to check it. */
export interface Recording<Of = Scenario, State = unknown> {
  scenario: Of;
  kafkaVersion: string;
  machine: { cores: number; memoryGb: number };
  frames: Frame<State>[];
}

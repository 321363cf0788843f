import type { Check, Conditions } from '../check';

export interface Script {
  conditions?: Partial<Conditions>;
  /** Resolves with what a pass has shown, or throws the rule that was broken. */
  run(check: Check): Promise<string[]>;
}

export const [FIRST_COPY, SECOND_COPY] = ['worker-1', 'worker-2'];

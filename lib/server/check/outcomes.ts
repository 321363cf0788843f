import type { Failure } from '../../check/report';

/** The worker broke a rule. */
export class BrokenRule extends Error {
  constructor(readonly failure: Failure) {
    super(failure.finding);
  }
}

/** Something other than the worker keeps the checker from a verdict. */
export class CannotJudge extends Error {}

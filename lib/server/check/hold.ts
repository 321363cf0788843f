import type { Check } from './check';
import type { Call, Status } from './provider-desk';
import { HOLD_MS } from './waits';

/** Keeps calls open until they are let go. */
export class Hold {
  private readonly releases = new Map<Call, () => void>();

  /** In order of arrival. */
  get calls(): Call[] {
    return [...this.releases.keys()];
  }

  /** Resolves with 200 when the call is released. */
  keep(call: Call): Promise<Status> {
    return new Promise((resolve) => this.releases.set(call, () => resolve(200)));
  }

  release(calls = this.calls): void {
    for (const call of calls) {
      this.releases.get(call)?.();
      this.releases.delete(call);
    }
  }

  /** Waits until a held mail is committed, or for as long as the contract lets `first` be held. */
  async untilCommittedOrDue(check: Check, first: Call): Promise<void> {
    await check.until(
      () =>
        this.calls.some(({ mail }) => mail.committedAtMs !== null) ||
        check.timeline.elapsedMs - first.atMs >= HOLD_MS,
    );
  }
}

import type { Trouble } from '../../../lab/commits/state';
import type { ProviderCall } from './worker-messages';

export interface Conditions {
  isProviderFailing: boolean;
  honoursKeys: boolean;
  /** By mail. */
  troubles: Trouble[];
}

/** The stand-in provider of one policy. It lives outside the worker, so its books survive a crash. */
export class Provider {
  /** By mail. */
  readonly sendCounts: number[] = [];
  repeatsDropped = 0;
  private readonly keysSeen = new Set<string>();
  private readonly crashedOn = new Set<number>();

  constructor(private readonly conditions: Conditions) {}

  /** `crash` means that the worker dies now, without an answer. It happens once for a mail. */
  take({ mail, idempotencyKey }: ProviderCall): 'accepted' | 'refused' | 'crash' {
    const { isProviderFailing, honoursKeys, troubles } = this.conditions;
    // A record from some other client has no place in the books.
    if (!Number.isInteger(mail) || !troubles[mail]) return 'accepted';
    const crashesAt = (point: Trouble): boolean => {
      const isDue = troubles[mail] === point && !this.crashedOn.has(mail);
      if (isDue) this.crashedOn.add(mail);
      return isDue;
    };

    if (crashesAt('crash-before-send')) return 'crash';
    if (isProviderFailing) return 'refused';
    if (honoursKeys && idempotencyKey && this.keysSeen.has(idempotencyKey)) {
      this.repeatsDropped += 1;
    } else {
      this.sendCounts[mail] = (this.sendCounts[mail] ?? 0) + 1;
    }
    if (idempotencyKey) this.keysSeen.add(idempotencyKey);
    return crashesAt('crash-after-send') ? 'crash' : 'accepted';
  }
}

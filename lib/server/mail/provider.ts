import { nowMs } from '../meter/clock';
import type { Receipt } from './ledger';

export interface ProviderCall {
  sequence: number;
  idempotencyKey?: string;
}

/** Stands in for an email provider. It sends nothing, and issues a receipt for each mail that it accepts. */
export class Provider {
  isFailing = false;
  honoursKeys = true;
  /** Second calls that it knew by their key, and so accepted without sending. */
  repeatsDropped = 0;
  private readonly keysSeen = new Set<string>();

  constructor(private readonly issue: (receipt: Receipt) => void) {}

  take({ sequence, idempotencyKey }: ProviderCall): 'accepted' | 'refused' {
    if (this.isFailing) return 'refused';
    if (this.honoursKeys && idempotencyKey && this.keysSeen.has(idempotencyKey)) {
      this.repeatsDropped += 1;
    } else {
      this.issue({ sequence, outcome: 'sent', atMs: nowMs() });
    }
    if (idempotencyKey) this.keysSeen.add(idempotencyKey);
    return 'accepted';
  }
}

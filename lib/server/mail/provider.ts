import { nowMs } from '../meter/clock';
import type { Receipt } from './ledger';

export interface ProviderCall {
  sequence: number;
  idempotencyKey?: string;
}

/** A 2xx accepts the mail, a 400 turns it down for good, and anything else leaves it for another try. */
export interface Answer {
  /** Null for a connection that is reset. */
  status: number | null;
  retryAfter?: string;
  isBodyCutOff?: boolean;
}

/**
 * Gives a call its answer, or nothing to pass it on, and may take its time over that.
 *
 * @param accept sends the mail at once, whatever the answer will be
 */
export type Policy<Call = ProviderCall> = (
  call: Call,
  accept: () => void,
) => Answer | undefined | Promise<Answer | undefined>;

const ACCEPTED: Answer = { status: 200 };

export const isSuccess = ({ status }: Answer): boolean => status !== null && status < 300;

/** Stands in for an email provider. It sends nothing, and issues a receipt for each mail that it accepts. */
export class Provider<Call extends ProviderCall = ProviderCall> {
  honoursKeys = true;
  private policies: Policy<Call>[] = [];
  private readonly keysSeen = new Set<string>();

  /** @param onKnownKey told of a call that is accepted without a second send, because of its key */
  constructor(
    private readonly issue: (receipt: Receipt, call: Call) => void,
    private readonly onKnownKey?: (call: Call) => void,
  ) {}

  /** Policies are asked in the order that they were applied. Returns a function that lifts this one. */
  apply(policy: Policy<Call>): () => void {
    this.policies = [...this.policies, policy];
    return () => void (this.policies = this.policies.filter((other) => other !== policy));
  }

  /** Without a policy it answers at once, since an await for each mail would slow a class down. */
  take(call: Call): Answer | Promise<Answer> {
    if (this.policies.length > 0) return this.askPolicies(call);
    this.accept(call);
    return ACCEPTED;
  }

  private async askPolicies(call: Call): Promise<Answer> {
    let isAccepted = false;
    const acceptOnce = (): void => {
      if (!isAccepted) this.accept(call);
      isAccepted = true;
    };
    let answer: Answer | undefined;
    for (const policy of this.policies) answer ??= await policy(call, acceptOnce);
    answer ??= ACCEPTED;
    if (isSuccess(answer)) acceptOnce();
    return answer;
  }

  private accept(call: Call): void {
    const { sequence, idempotencyKey: key } = call;
    if (key && this.honoursKeys && this.keysSeen.has(key)) return this.onKnownKey?.(call);
    if (key) this.keysSeen.add(key);
    this.issue({ sequence, outcome: 'sent', atMs: nowMs() }, call);
  }
}

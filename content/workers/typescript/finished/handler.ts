import { setTimeout as sleep } from 'node:timers/promises';
import type { Producer } from 'kafkajs';
import { log } from './log.js';
import type { Mail } from './mail.js';
import type { Outcome } from './metrics.js';
import { callProvider, type Answer } from './provider.js';
import type { Quota } from './quota.js';
import type { Lane, Settings } from './settings.js';

/** A mail that is over the quota waits in place this often, and this long, before it makes way. */
const MAX_QUOTA_WAITS = 3;
const MAX_QUOTA_WAIT_SECONDS = 5;

/** Decides what becomes of one mail. When `handle` resolves, its offset may be committed. */
export class Handler {
  /** When the latest call that succeeded was begun. */
  private lastSentAtMs = 0;

  constructor(
    private readonly settings: Settings,
    private readonly providerUrl: string,
    private readonly quota: Quota,
    private readonly producer: Producer,
  ) {}

  async handle(lane: Lane, mail: Mail, mustMakeWay: boolean): Promise<Outcome> {
    const { retryWaitsMs, urgentExpiresAfterMs } = this.settings;
    if (!mail.isReadable) return this.park(mail, 'parked', 'it is not a JSON object');
    const waitMs = Math.min(mail.dueAtMs - Date.now(), Math.max(...retryWaitsMs));
    if (waitMs > 0 && !mustMakeWay) await sleep(waitMs);
    if (mail.kind === 'urgent' && Date.now() - mail.createdAtMs > urgentExpiresAfterMs)
      return this.park(mail, 'expired', 'it has expired');
    if (mustMakeWay) return this.retry(mail, mail, 'a call for its key has hung');

    const { verdict, detail, calledAtMs } = await this.call(lane, mail);
    if (verdict === 'sent') {
      this.lastSentAtMs = Math.max(this.lastSentAtMs, calledAtMs);
      return 'sent';
    }
    const [tries, failingSinceMs] = [mail.tries + 1, mail.failingSinceMs || calledAtMs];
    const reason = `try ${tries} got ${detail}`;
    // While no other mail gets through either, the fault is the provider's, and nothing is parked.
    const isOwnFault = verdict === 'later' && this.lastSentAtMs >= failingSinceMs;
    if (verdict === 'never' || (tries > retryWaitsMs.length && isOwnFault))
      return this.park(mail, 'parked', reason);
    return this.retry(mail, { tries, failingSinceMs }, reason);
  }

  /** The mail waits in the retry topic, so its partition goes on. */
  private async retry(
    mail: Mail,
    { tries, failingSinceMs }: Pick<Mail, 'tries' | 'failingSinceMs'>,
    reason: string,
  ): Promise<Outcome> {
    const { retryWaitsMs, retryTopic } = this.settings;
    const waitMs = retryWaitsMs[Math.min(tries, retryWaitsMs.length) - 1] ?? 0;
    const dueAtMs = Math.round(Date.now() + waitMs);
    await this.forward(retryTopic, mail, { tries, dueAtMs, failingSinceMs });
    log(`Retrying ${mail.kind} mail ${mail.id} in ${waitMs} ms: ${reason}`);
    return 'retried';
  }

  private async call(lane: Lane, mail: Mail): Promise<Answer & { calledAtMs: number }> {
    for (let waits = 0; ; waits += 1) {
      await this.quota.waitForTurn(lane.kind);
      const calledAtMs = Date.now();
      const answer = await callProvider(this.providerUrl, mail, this.settings.callTimeoutMs);
      if (answer.verdict !== 'over-quota' || waits === MAX_QUOTA_WAITS)
        return { ...answer, calledAtMs };
      await sleep(1_000 * Math.min(answer.retryAfterSeconds ?? 1, MAX_QUOTA_WAIT_SECONDS));
    }
  }

  private async park(mail: Mail, outcome: Outcome, reason: string): Promise<Outcome> {
    await this.forward(this.settings.deadLetterTopic, mail, { reason });
    log(`Parked ${mail.kind} mail ${mail.id}: ${reason}`);
    return outcome;
  }

  /** Resolves once the broker has the copy, so that no commit can pass a mail held only in memory. */
  private async forward(topic: string, mail: Mail, notes: object): Promise<void> {
    const { key, value, id, kind, createdAtMs } = mail;
    const headers = { ...mail.headers };
    for (const [name, note] of Object.entries({ id, kind, createdAtMs, ...notes }))
      headers[name] = String(note);
    await this.producer.send({ topic, messages: [{ key, value, headers }] });
  }
}

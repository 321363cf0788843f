import {
  countOf,
  type CommitsState,
  type Fate,
  type CommitPolicy,
  type PolicyState,
  type MailFault,
} from '../../../lab/commits/state';
import { totalLag } from '../../../lab/offsets';
import type { Reporter } from '../lab';

/** What the reader has done, which the state alone does not tell. */
export interface History {
  /** The mails that have been taken out of the dead-letter topic. */
  replayed: Set<number>;
  /** How many mails had been sent when the provider last began to fail. */
  mailsBeforeFailing: number;
}

export function reportFindings(
  { policies, troubles, isProviderFailing }: CommitsState,
  { replayed, mailsBeforeFailing }: History,
  report: Reporter<'commits'>,
): void {
  const [always, atMostOnce, , deadLetters] = policies;
  if (!always || !atMostOnce || !deadLetters) return;
  const met = (policy: CommitPolicy, trouble: MailFault, fate: Fate): boolean =>
    policies.some(
      (state) =>
        state.policy === policy &&
        state.fates.some((other, mail) => other === fate && troubles[mail] === trouble),
    );
  const hasRefused = met('always-commit', 'none', 'lost');

  report.tasksShown({
    'lost-at-lag-zero': hasRefused && totalLag(always.offsets) === 0,
    replayed: [...replayed].some((mail) => deadLetters.fates[mail] === 'sent'),
    'poison-blocks':
      met('dead-letters', 'poison', 'parked') && met('at-least-once', 'poison', 'waiting'),
    'crash-loses': met('at-most-once', 'crash-before-send', 'lost'),
    'crash-duplicates': met('at-least-once', 'crash-after-send', 'duplicated'),
    'key-prevents-duplicate': deadLetters.repeatsDropped > 0,
    'key-ignored': met('dead-letters', 'crash-after-send', 'duplicated'),
  });

  const caughtUp = policies.filter(({ offsets }) => totalLag(offsets) === 0);
  const isDoneWith = (state: PolicyState): boolean =>
    caughtUp.includes(state) && countOf('waiting', state) === 0;
  const isAllDone = policies.every(isDoneWith);
  // At least once is the only policy that never gets past a refusal.
  if (hasRefused && [always, atMostOnce, deadLetters].every(isDoneWith)) {
    const value = caughtUp.length;
    if (isProviderFailing && troubles.length > mailsBeforeFailing) {
      report.measured('policies-at-lag-zero', { value }, { keepsFirst: true });
    } else if (isAllDone) {
      const caveat = 'the provider was mended too soon';
      report.measured('policies-at-lag-zero', { value, caveat }, { keepsFirst: true });
    }
  }
  for (const [mail, trouble] of troubles.entries()) {
    if (trouble !== 'crash-after-send' || !isAllDone) continue;
    const value = policies.filter(({ fates }) => fates[mail] === 'duplicated').length;
    const isKeyIgnored = deadLetters.fates[mail] === 'duplicated';
    const caveat = isKeyIgnored ? 'the provider ignored the keys' : undefined;
    report.measured('policies-that-duplicated', { value, caveat }, { keepsFirst: true });
  }
}

import {
  countOf,
  type CommitsState,
  type CommitsTask,
  type Fate,
  type Policy,
  type PolicyState,
  type Trouble,
} from '../../../lab/commits/state';
import { totalLag } from '../../../lab/offsets';
import type { Reporter } from '../../runs/lab';

/** @param replayed the mails that have been taken out of the dead-letter topic */
export function reportFindings(
  { policies, troubles, isProviderFailing }: CommitsState,
  replayed: Set<number>,
  report: Reporter<CommitsTask>,
): void {
  const [always, , , deadLetters] = policies;
  if (!always || !deadLetters) return;
  const met = (policy: Policy, trouble: Trouble, fate: Fate): boolean =>
    policies.some(
      (state) =>
        state.policy === policy &&
        state.fates.some((other, mail) => other === fate && troubles[mail] === trouble),
    );
  const lag = totalLag(always.offsets);
  const isRefusalOver = met('always-commit', 'none', 'lost') && always.fates.at(-1) === 'lost';

  const proofs: Record<CommitsTask, boolean> = {
    'lost-at-lag-zero': isRefusalOver && lag === 0,
    replayed: [...replayed].some((mail) => deadLetters.fates[mail] === 'sent'),
    'poison-blocks':
      met('dead-letters', 'poison', 'parked') && met('at-least-once', 'poison', 'waiting'),
    'crash-loses': met('at-most-once', 'crash-before-send', 'lost'),
    'crash-duplicates': met('at-least-once', 'crash-after-send', 'duplicated'),
    'key-prevents-duplicate': deadLetters.repeatsDropped > 0,
    'key-ignored': met('dead-letters', 'crash-after-send', 'duplicated'),
  };
  for (const task of Object.keys(proofs) as CommitsTask[]) if (proofs[task]) report.taskDone(task);

  const caughtUp = policies.filter(({ offsets }) => totalLag(offsets) === 0);
  const isDoneWith = (state: PolicyState): boolean =>
    caughtUp.includes(state) && countOf('waiting', state) === 0;
  // Dead letters take the longest over a refusal, of the policies that ever get past one.
  if (isProviderFailing && isRefusalOver && isDoneWith(deadLetters)) {
    report.measuredOnce('policies-at-lag-zero', { value: caughtUp.length });
  }
  const crashed = troubles.indexOf('crash-after-send');
  if (crashed >= 0 && policies.every(isDoneWith)) {
    const value = policies.filter(({ fates }) => fates[crashed] === 'duplicated').length;
    const isKeyIgnored = deadLetters.fates[crashed] === 'duplicated';
    const caveat = isKeyIgnored ? 'the provider ignored the keys' : undefined;
    report.measuredOnce('policies-that-duplicated', { value, caveat });
  }
}

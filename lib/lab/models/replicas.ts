export type Acks = 1 | 'all';

/** What happens to one write, in order. */
export function stepsOf(acks: Acks): ('written' | 'copied' | 'acknowledged')[] {
  return acks === 1 ? ['written', 'acknowledged', 'copied'] : ['written', 'copied', 'acknowledged'];
}

/** What stands if the leader dies after so many steps. */
export function afterLeaderDies(
  acks: Acks,
  replicaCount: number,
  stepsDone: number,
): { hasLeader: boolean; isAcknowledged: boolean; survives: boolean } {
  const done = stepsOf(acks).slice(0, stepsDone);
  const hasLeader = replicaCount > 1;
  return {
    hasLeader,
    isAcknowledged: done.includes('acknowledged'),
    survives: hasLeader && done.includes('copied'),
  };
}

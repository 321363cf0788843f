import { totalLag } from '@/lib/lab/offsets';
import type { Remedy, SlowState } from '@/lib/lab/slow/state';
import type { Narration } from '../panel/narration';
import type { Shown } from '../panel/next-step';

const STEPS: Record<Remedy, string> = {
  heartbeat: 'Give the first service heartbeats.',
  'longer-session': 'Lengthen the second one’s session.',
  'second-worker': 'Add a worker to the third.',
};

export function narrate({ services }: SlowState, { tasksDone }: Shown): Narration {
  if (!tasksDone.includes('looped') && services.every(({ isApplied }) => !isApplied)) {
    return services.some(({ slowSends }) => slowSends > 0)
      ? {
          happening:
            'The mail went out, but the group had given its worker up. It joins again, and starts from the last commit.',
        }
      : {
          happening:
            'Each worker is in a call of 3 s, and sends no heartbeat meanwhile. Its session lasts 2 s.',
        };
  }
  const untried = services.find(({ isApplied }) => !isApplied);
  const next = untried && STEPS[untried.remedy];
  const curedCount = services.filter(({ offsets }) => totalLag(offsets) === 0).length;
  const isTrying = services.some(
    ({ isApplied, remedy }) => isApplied && !tasksDone.includes(remedy),
  );
  if (isTrying)
    return {
      happening: 'A change is going out. It can show only once the slow call has been made again.',
      next,
    };
  if (tasksDone.includes('second-worker') && curedCount < services.length)
    return { happening: 'Two workers only take turns at the same loop.', next };
  return curedCount > 0
    ? {
        happening: 'That worker stayed in its group, so its commit counted, and the rest followed.',
        next,
      }
    : {
        happening: 'The same mail goes out every 3 s. Nothing crashes, and lag stands still.',
        next,
      };
}

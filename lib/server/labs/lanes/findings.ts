import { longestWaitMeasurement, type LanesState, type LanesTask } from '../../../lab/lanes/state';
import type { Reporter } from '../../runs/lab';
import type { Campaign } from './campaign';
import type { DesignMeter } from './design-meter';

/** The tasks that a state proves done. */
export function tasksShownBy(
  { designs, backlog, isPaused }: LanesState,
  followedDuring: 'idle' | 'backlog' | null,
): LanesTask[] {
  const isFollowedSent = designs.every(({ followed }) => followed?.isSent);
  const isDraining = backlog?.phase === 'draining';
  const proofs: Record<LanesTask, boolean> = {
    'followed-when-idle': isFollowedSent && followedDuring === 'idle',
    'backlog-written': typeof backlog?.fillMs === 'number',
    'followed-behind-backlog':
      isFollowedSent &&
      followedDuring === 'backlog' &&
      designs.some(({ followed }) => followed?.aheadAtFirst),
    'backlog-drained': backlog?.phase === 'drained',
    'paused-with-backlog':
      isPaused && isDraining && designs.some(({ lanes }) => lanes.some(({ lag }) => lag)),
    'backlog-cancelled':
      backlog?.phase === 'cancelled' && designs.some(({ bulk }) => bulk.discarded > 0),
  };
  return (Object.keys(proofs) as LanesTask[]).filter((task) => proofs[task]);
}

/** Reports each design's longest urgent wait, once the backlog is gone and no longer can change it. */
export function reportLongestWaits(
  campaign: Campaign,
  meters: DesignMeter[],
  report: Reporter,
): void {
  if (campaign.phase !== 'drained' && campaign.phase !== 'cancelled') return;
  for (const { id, urgent } of meters) {
    const { urgentLatency } = campaign.ledger(id);
    const summary = urgentLatency.summary();
    if (summary && !urgent.isWaitingFor(urgentLatency)) {
      report.measured(longestWaitMeasurement(id), {
        value: summary.maxMs,
        caveat: campaign.disturbance,
      });
    }
  }
}

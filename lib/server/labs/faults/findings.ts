import type { Fault, FaultsState, FaultsTask, Probe } from '../../../lab/faults/state';
import type { Reporter } from '../../runs/lab';

/** A healthy reset takes about 25 ms. */
const SLOW_MS = 190;
const QUICK_MS = 150;
const STUCK_MS = 4_000;
/** How many probes a fault takes to build up. */
const SETTLING_PROBES: Record<Fault, number> = {
  'shared-quota': 1,
  'blocked-loop': 2,
  mislabelled: 5,
  'key-in-both': 3,
  'shared-group': 1,
};

/** Ticks a task only when the mail shows it, never because a button was pressed. */
export class Findings {
  private hasBroken = false;

  constructor(
    private readonly fault: Fault,
    private readonly report: Reporter<FaultsTask>,
  ) {}

  review({ stage, probes }: FaultsState): void {
    const { fault, report } = this;
    const isBooking = fault === 'key-in-both';
    const showsFault = ({ waitMs, isRight }: Probe): boolean =>
      isBooking ? isRight === false : waitMs > (fault === 'shared-group' ? STUCK_MS : SLOW_MS);
    const showsCure = ({ isSent, waitMs, isRight }: Probe): boolean =>
      isBooking ? isRight === true : isSent && waitMs < QUICK_MS;

    if (this.hasBroken && probes.some((probe) => probe.stage === 'fixed' && showsCure(probe))) {
      report.taskDone('fixed');
    }
    if (stage !== 'broken') return;

    const sinceBreak = probes.slice(probes.findLastIndex((probe) => probe.stage !== 'broken') + 1);
    // Under one group id no probe ever finishes.
    const evidence = sinceBreak.filter(
      (probe) => fault === 'shared-group' || (isBooking ? 'isRight' in probe : probe.isSent),
    );
    const settled = evidence.slice(SETTLING_PROBES[fault]);
    const witness = settled.find(showsFault);
    const percentThat = (test: (probe: Probe) => boolean): number =>
      (100 * settled.filter(test).length) / settled.length;
    if (!witness) return;
    this.hasBroken = true;
    report.taskDone('broken');
    if (isBooking) {
      report.measuredOnce('wrong-percent', { value: percentThat(showsFault) });
    } else if (fault === 'shared-group') {
      report.measuredOnce('sent-percent', { value: percentThat(({ isSent }) => isSent) });
    } else {
      report.measuredOnce('wait-when-broken', { value: witness.waitMs });
    }
  }
}

import type { Route } from '../../../lab/design';
import { PROBES_SHOWN, type Probe, type Stage } from '../../../lab/faults/state';
import type { Traffic } from '../../mail/traffic';
import { nowMs } from '../../meter/clock';
import { spanOf, type Fairness, type Wait } from '../../meter/fairness';
import { roundMs } from '../../meter/latency';

export interface TimedProbe extends Probe, Wait {
  /** The time to allow for, if it was disturbed. */
  lostMs: number;
}

/** The urgent mails whose waits show what a fault does. */
export class Probes {
  private readonly recent: { probe: TimedProbe; update: () => void }[] = [];

  constructor(
    private readonly traffic: Traffic,
    private readonly fairness: Fairness,
    private readonly stage: () => Stage,
  ) {}

  send(createdAtMs: number, route: Route, onSent?: () => void): Probe {
    const [entry] = this.traffic.send({ kind: 'urgent', createdAtMs, route });
    if (!entry) throw new Error('The probe had nowhere to go.');
    const { sequence } = entry;
    const probe: TimedProbe = {
      sequence,
      stage: this.stage(),
      createdAtMs,
      waitMs: 0,
      lostMs: 0,
      isSent: false,
    };
    const update = (): void => {
      if (probe.isSent) return;
      probe.waitMs = roundMs(nowMs() - createdAtMs);
      probe.isSent = entry.waitMs !== null;
      probe.disturbance = this.fairness.judge({ span: spanOf(probe), waits: [probe] });
      if (probe.disturbance) probe.lostMs = this.fairness.lostMsIn(probe);
    };
    entry.onSent = () => {
      update();
      onSent?.();
    };
    if (this.recent.push({ probe, update }) > PROBES_SHOWN) this.recent.shift();
    return probe;
  }

  sample(): TimedProbe[] {
    for (const { update } of this.recent) update();
    return this.recent.map(({ probe }) => probe);
  }
}

import type { Route } from '../../../lab/design';
import { PROBES_SHOWN, type Probe, type Stage } from '../../../lab/faults/state';
import type { Traffic } from '../../mail/traffic';
import { nowMs } from '../../meter/clock';
import type { Fairness } from '../../meter/fairness';
import { roundMs } from '../../meter/latency';

/** The urgent mails whose waits show what a fault does. */
export class Probes {
  private readonly recent: { probe: Probe; update: () => void }[] = [];

  constructor(
    private readonly traffic: Traffic,
    private readonly fairness: Fairness,
    private readonly stage: () => Stage,
  ) {}

  send(createdAtMs: number, route: Route, onSent?: () => void): Probe {
    const [entry] = this.traffic.send({ kind: 'urgent', createdAtMs, route });
    if (!entry) throw new Error('The probe had nowhere to go.');
    const { sequence } = entry;
    const probe: Probe = { sequence, stage: this.stage(), waitMs: 0, isSent: false };
    const judge = this.fairness.beginWait(createdAtMs);
    const update = (): void => {
      if (probe.isSent) return;
      const waitMs = roundMs(nowMs() - createdAtMs);
      Object.assign(probe, { waitMs, isSent: entry.waitMs !== null, disturbance: judge() });
    };
    entry.onSent = () => {
      update();
      onSent?.();
    };
    if (this.recent.push({ probe, update }) > PROBES_SHOWN) this.recent.shift();
    return probe;
  }

  sample(): Probe[] {
    for (const { update } of this.recent) update();
    return this.recent.map(({ probe }) => probe);
  }
}

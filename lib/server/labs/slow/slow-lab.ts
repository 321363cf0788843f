import { range } from 'd3-array';
import { totalLag } from '../../../lab/offsets';
import type { ActionOf } from '../../../lab/scenario';
import { MAILS_BEHIND, REMEDIES, type SlowService, type SlowState } from '../../../lab/slow/state';
import { Refusal } from '../../errors';
import { startEngine } from '../../mail/engine';
import { Round } from '../../mail/round';
import type { LabContext, LiveLab } from '../lab';
import { Service } from './service';

/** This many sends show a loop, and no accident. */
const LOOP_SENDS = 3;

/** Three services in the same loop, with a remedy for the reader to try on each. */
export async function startSlowLab(context: LabContext<'slow'>): Promise<LiveLab<'slow'>> {
  const { scope, report } = context;
  const round = new Round(context);
  const services = REMEDIES.map((remedy) => new Service(remedy, context, round));
  const designs = services.map(({ design }) => design);
  const { traffic, offsets } = await startEngine(context, designs);
  await Promise.all(services.map((service) => service.startWorker(0)));
  range(1 + MAILS_BEHIND).forEach(() => traffic.send({ kind: 'bulk' }));

  function act({ remedy }: ActionOf<'slow'>): void {
    const service = services.find((other) => other.remedy === remedy);
    if (service?.sendsBeforeRemedy !== null) throw new Refusal(409, 'That has been tried.');
    scope.background(() => service.applyRemedy());
  }

  /** Whether a remedy has shown what it does: ended the loop, or left it going. */
  function hasShown({ sendsBeforeRemedy, slowSends }: Service, state: SlowService): boolean {
    if (sendsBeforeRemedy === null) return false;
    return totalLag(state.offsets) === 0 || slowSends >= sendsBeforeRemedy + LOOP_SENDS;
  }

  function sample(): SlowState {
    const states = services.map((service) => {
      const state = service.sample(offsets);
      const lag = totalLag(state.offsets);
      const isUncured = !state.isApplied || service.remedy === 'second-worker';
      if (isUncured && lag !== null && state.slowSends >= LOOP_SENDS) {
        report.measured('lag-after-three-sends', { value: lag }, { keepsFirst: true });
        report.taskDone('looped');
      }
      if (hasShown(service, state) && (isUncured || lag === 0)) report.taskDone(service.remedy);
      return state;
    });
    return { atMs: round.elapsedMs(), services: states };
  }

  function isBusy(): boolean {
    const isTrying = (service: Service): boolean =>
      service.sendsBeforeRemedy !== null && !hasShown(service, service.sample(offsets));
    return services.some(isTrying) || services.every(({ slowSends }) => slowSends < LOOP_SENDS);
  }

  return { act, sample, isBusy };
}

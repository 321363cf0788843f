import { racePlanOf } from '../../../lab/race/plan';
import type { LabContext, LiveLab } from '../lab';
import { startRace } from './race';

/** Up to four designs, on the same mail and the same four workers each. */
export function startRaceLab(context: LabContext<'race'>): Promise<LiveLab<'race'>> {
  const { settings, report } = context;
  return startRace(racePlanOf(settings), context, (results) => {
    for (const { result, basis } of results) {
      const { id, urgentWait, bulk } = result;
      const name = `${settings.traffic}.${id}`;
      if (urgentWait)
        report.measured(`${name}.longest-urgent-wait`, { value: urgentWait.maxMs, ...basis });
      report.measured(`${name}.bulk-sent`, { value: bulk.sent, span: basis.span });
      // Starvation is a share of the mails sent, which a slow machine does not change.
      if (bulk.isStarved) report.taskDone('bulk-starved');
    }
  });
}

import { heatOf, type RaceSettings } from '../../../lab/race/heat';
import type { RaceState } from '../../../lab/race/state';
import type { TaskOf } from '../../../lab/scenario';
import type { LabContext, LiveLab } from '../../runs/lab';
import { startRace } from './race';

/** Up to four designs, on the same mail and the same four workers each. */
export async function startRaceLab(
  settings: RaceSettings,
  context: LabContext<TaskOf<'race'>>,
): Promise<LiveLab<RaceState>> {
  const { report } = context;
  const standings = await startRace(heatOf(settings), context);

  function sample(): RaceState {
    const state = standings();
    if (state.results.some(({ bulk }) => bulk.isStarved)) report.taskDone('bulk-starved');
    for (const { id, urgentWait, bulk } of state.isFinished ? state.results : []) {
      const name = `${settings.traffic}.${id}`;
      if (urgentWait) report.measured(`${name}.longest-urgent-wait`, { value: urgentWait.maxMs });
      report.measured(`${name}.bulk-sent`, { value: bulk.sent });
      report.taskDone(`raced-${settings.traffic}`);
    }
    return state;
  }

  return { sample, isFinished: () => standings().isFinished };
}

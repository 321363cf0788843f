import type { Demand } from '../../../lab/design/demand';
import { planFor } from '../../../lab/design/plan';
import { meetsTarget, trialOf } from '../../../lab/design/trial';
import type { RaceState } from '../../../lab/race/state';
import type { TaskOf } from '../../../lab/scenario';
import type { LabContext, LiveLab } from '../../runs/lab';
import { startRace } from '../race/race';

/** Races the design that a demand calls for against one topic of the same capacity. */
export async function startDesignLab(
  demand: Demand,
  context: LabContext<TaskOf<'design'>>,
): Promise<LiveLab<RaceState>> {
  const { report } = context;
  const plan = planFor(demand);
  if (!plan) throw new Error('No design meets this demand.');
  const trial = trialOf(demand, plan);
  const standings = await startRace(trial.heat, context);

  function sample(): RaceState {
    const state = standings();
    const [result] = state.results;
    if (state.isFinished && result?.urgentWait) {
      report.measured('urgent-p99', { value: result.urgentWait.p99Ms });
      const task = result.id === 'two-lanes' ? 'lanes-met' : 'one-topic-met';
      if (meetsTarget(result, trial)) report.taskDone(task);
    }
    return state;
  }

  return { sample, isFinished: () => standings().isFinished };
}

import { planFor } from '../../../lab/design/plan';
import { meetsTarget, trialOf } from '../../../lab/design/trial';
import type { LabContext, LiveLab } from '../../runs/lab';
import { startRace } from '../race/race';

/** Races the design that a demand calls for against one topic of the same capacity. */
export function startDesignLab(context: LabContext<'design'>): Promise<LiveLab<'design'>> {
  const { settings: demand, report } = context;
  const plan = planFor(demand);
  if (!plan) throw new Error('No design meets this demand.');
  const trial = trialOf(demand, plan);
  return startRace(trial.race, context, ({ isFinished, results: [result] }) => {
    if (!isFinished || !result?.urgentWait) return;
    const { id, urgentWait, disturbance } = result;
    report.measured('urgent-p99', { value: urgentWait.p99Ms, disturbance });
    if (disturbance || !meetsTarget(result, trial)) return;
    report.taskDone(id === 'two-lanes' ? 'lanes-met' : 'one-topic-met');
  });
}

import { planFor } from '../../../planner/plan';
import { trialOf } from '../../../lab/design/trial';
import { verdictOn } from '../../../lab/design/verdict';
import type { LabContext, LiveLab } from '../lab';
import { startRace } from '../race/race';

/** Races the design that a demand calls for against one topic of the same capacity. */
export function startDesignLab(context: LabContext<'design'>): Promise<LiveLab<'design'>> {
  const { settings, report } = context;
  const plan = planFor(settings);
  if (!plan) throw new Error('No design meets this demand.');
  const trial = trialOf(settings, plan);
  return startRace(trial.race, context, ({ isFinished, results: [result] }) => {
    if (!isFinished || !result?.urgentWait) return;
    const { id, urgentWait, disturbance } = result;
    report.measured('urgent-p99', { value: urgentWait.p99Ms, disturbance });
    if (verdictOn(result, trial).outcome === 'Met')
      report.taskDone(id === 'two-lanes' ? 'lanes-met' : 'one-topic-met');
  });
}

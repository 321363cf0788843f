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
  return startRace(trial.race, context, ([recommended]) => {
    if (!recommended?.result.urgentWait) return;
    const { result, basis } = recommended;
    const missesTask = verdictOn(result, trial).outcome !== 'Met';
    report.measured('urgent-p99', {
      value: recommended.result.urgentWait.p99Ms,
      missesTask,
      ...basis,
    });
  });
}

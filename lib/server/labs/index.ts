import type { LabName, Scenario } from '../../lab/scenario';
import type { LabContext, LiveLab } from './lab';
import * as all from './all';

const STARTS: { [Name in LabName]: (context: LabContext<Name>) => Promise<LiveLab<Name>> } = all;

export function startLab(
  { lab, settings }: Scenario,
  context: Omit<LabContext<LabName>, 'settings'>,
): Promise<LiveLab<LabName>> {
  // The scenario pairs each lab with its own settings, which the table's one type cannot say.
  return STARTS[lab]({ ...context, settings: settings as never });
}

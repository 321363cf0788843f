import type { LabName, Scenario } from '../../lab/scenario';
import type { LabContext, LiveLab } from '../runs/lab';
import { startCommitsLab } from './commits/commits-lab';
import { startDesignLab } from './design/design-lab';
import { startFaultsLab } from './faults/faults-lab';
import { startGroupsLab } from './groups/groups-lab';
import { startGrowthLab } from './growth/growth-lab';
import { startKeysLab } from './keys/keys-lab';
import { startLanesLab } from './lanes/lanes-lab';
import { startLogLab } from './log/log-lab';
import { startOrderingLab } from './ordering/ordering-lab';
import { startRaceLab } from './race/race-lab';
import { startReplicationLab } from './replication/replication-lab';
import { startSizingLab } from './sizing/sizing-lab';

const STARTS: { [Name in LabName]: (context: LabContext<Name>) => Promise<LiveLab<Name>> } = {
  log: startLogLab,
  keys: startKeysLab,
  ordering: startOrderingLab,
  groups: startGroupsLab,
  sizing: startSizingLab,
  growth: startGrowthLab,
  replication: startReplicationLab,
  lanes: startLanesLab,
  race: startRaceLab,
  faults: startFaultsLab,
  commits: startCommitsLab,
  design: startDesignLab,
};

export function startLab(
  { lab, settings }: Scenario,
  context: Omit<LabContext<LabName>, 'settings'>,
): Promise<LiveLab<LabName>> {
  // The scenario pairs each lab with its own settings, which the table's one type cannot say.
  return STARTS[lab]({ ...context, settings: settings as never });
}

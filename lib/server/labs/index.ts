import type { Scenario } from '../../lab/scenario';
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

export function startLab({ lab, settings }: Scenario, context: LabContext): Promise<LiveLab> {
  switch (lab) {
    case 'log':
      return startLogLab(context);
    case 'keys':
      return startKeysLab(context);
    case 'ordering':
      return startOrderingLab(context);
    case 'groups':
      return startGroupsLab(context);
    case 'sizing':
      return startSizingLab(settings, context);
    case 'growth':
      return startGrowthLab(context);
    case 'replication':
      return startReplicationLab(context);
    case 'lanes':
      return startLanesLab(settings, context);
    case 'race':
      return startRaceLab(settings, context);
    case 'faults':
      return startFaultsLab(settings, context);
    case 'commits':
      return startCommitsLab(context);
    case 'design':
      return startDesignLab(settings, context);
  }
}

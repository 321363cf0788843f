import type { Scenario } from '../../lab/scenario';
import type { LabContext, LiveLab } from '../runs/lab';
import { startLanesLab } from './lanes/lanes-lab';

export function startLab({ lab, settings }: Scenario, context: LabContext): Promise<LiveLab> {
  switch (lab) {
    case 'lanes':
      return startLanesLab(settings, context);
  }
}

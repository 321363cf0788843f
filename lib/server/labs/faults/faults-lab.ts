import pLimit from 'p-limit';
import {
  CAMPAIGN_WAITING,
  type Fault,
  type FaultsState,
  type Stage,
} from '../../../lab/faults/state';
import { byKind, type Kind } from '../../../lab/kind';
import { queueOf } from '../../../lab/queue';
import type { ActionOf, SettingsOf, TaskOf } from '../../../lab/scenario';
import { OffsetWatch } from '../../meter/offset-watch';
import { RateOfChange } from '../../meter/rate';
import type { LabContext, LiveLab } from '../../runs/lab';
import { runArrivals } from '../../workload/arrivals';
import { nowMs } from '../../workload/clock';
import { startBlockedLoop } from './blocked-loop';
import type { FaultRig, RunningFault } from './fault';
import { Findings } from './findings';
import { startKeyInBoth } from './key-in-both';
import { startMislabelled } from './mislabelled';
import { Outbox } from './outbox';
import { startSharedGroup } from './shared-group';
import { startSharedQuota } from './shared-quota';

const PROBE_GAP_MS = 500;
const TOP_UP_GAP_MS = 100;

const START: Record<Fault, (rig: FaultRig) => Promise<RunningFault>> = {
  'shared-quota': startSharedQuota,
  'blocked-loop': startBlockedLoop,
  mislabelled: startMislabelled,
  'key-in-both': startKeyInBoth,
  'shared-group': startSharedGroup,
};

/** Two lanes under a campaign that never ends, with one fault to switch in and then to fix. */
export async function startFaultsLab(
  settings: SettingsOf<'faults'>,
  { scope, report }: LabContext<TaskOf<'faults'>>,
): Promise<LiveLab<FaultsState, ActionOf<'faults'>>> {
  const topic = `${scope.prefix}.email`;
  const lanes = { urgent: queueOf(`${topic}.high-priority`, 1), bulk: queueOf(topic, 1) };
  let stage: Stage = 'healthy';

  report.step('Creating topics');
  await scope.createTopics(Object.values(lanes));
  report.step('Joining consumer groups');
  const outbox = new Outbox(await scope.producer(), lanes, () => stage);
  const fault = await START[settings.fault]({ scope, lanes, outbox, stage: () => stage });
  const offsets = await OffsetWatch.start(scope, Object.values(lanes));

  const laneFor = (kind: Kind): Kind => fault.route?.(kind) ?? kind;
  const oneAtATime = { writes: pLimit(1), changes: pLimit(1) };

  function every(gapMs: number, addMail: (atMs: number) => void): void {
    const write = (atMs: number): void => {
      addMail(atMs);
      scope.background(() => oneAtATime.writes(() => outbox.flush()));
    };
    write(nowMs());
    scope.background(() => runArrivals(() => gapMs, scope.signal, write));
  }

  every(TOP_UP_GAP_MS, (createdAtMs) => {
    while (outbox.bulkWaiting.urgent + outbox.bulkWaiting.bulk < CAMPAIGN_WAITING) {
      outbox.add({ kind: 'bulk', lane: laneFor('bulk'), createdAtMs });
    }
  });
  every(fault.probeGapMs ?? PROBE_GAP_MS, (createdAtMs) => {
    if (fault.probe) fault.probe(createdAtMs);
    else outbox.addProbe({ lane: laneFor('urgent'), createdAtMs });
  });

  function act(action: ActionOf<'faults'>): void {
    if (action.stage === stage) return;
    stage = action.stage;
    report.mark(stage);
    // It reads the stage when its turn comes, so quick changes of mind cost one restart.
    scope.background(() => oneAtATime.changes(() => fault.onStage?.(stage)));
  }

  const findings = new Findings(settings.fault, report);
  const bulkRate = new RateOfChange();

  function sample(): FaultsState {
    const state = {
      stage,
      lanes: byKind((lane) => ({
        ...offsets.of(lanes[lane]),
        bulkWaiting: outbox.bulkWaiting[lane],
      })),
      probes: outbox.recentProbes(),
      bulkSentPerSecond: bulkRate.perSecond(outbox.bulkSent, nowMs()),
      detail: fault.detail?.() ?? {},
    };
    findings.review(state);
    return state;
  }

  return { act, sample };
}

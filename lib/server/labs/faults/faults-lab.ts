import pLimit from 'p-limit';
import type { Route } from '../../../lab/design';
import { twoLanes } from '../../../lab/designs/two-lanes';
import { BACKLOG_MAILS, type Fault, type FaultsState, type Stage } from '../../../lab/faults/state';
import { byKind, type Kind } from '../../../lab/kind';
import type { ActionOf } from '../../../lab/scenario';
import { startEngine } from '../../mail/engine';
import { FlowReading } from '../../mail/readings';
import { RunningDesign } from '../../mail/running-design';
import { nowMs } from '../../meter/clock';
import type { LabContext, LiveLab } from '../lab';
import { startBlockedLoop } from './blocked-loop';
import { LANE_PACES, type FaultContext, type RunningFault } from './fault';
import { Findings } from './findings';
import { startKeyInBoth } from './key-in-both';
import { startMislabelled } from './mislabelled';
import { Probes } from './probes';
import { startSharedGroup } from './shared-group';
import { startSharedQuota } from './shared-quota';

const PROBE_GAP_MS = 500;
const TOP_UP_GAP_MS = 100;

const START: Record<Fault, (context: FaultContext) => Promise<RunningFault>> = {
  'shared-quota': startSharedQuota,
  'blocked-loop': startBlockedLoop,
  mislabelled: startMislabelled,
  'key-in-both': startKeyInBoth,
  'shared-group': startSharedGroup,
};

/** Two lanes under a backlog that never ends, with one fault to switch in and then to fix. */
export async function startFaultsLab(context: LabContext<'faults'>): Promise<LiveLab<'faults'>> {
  const { settings, scope, fairness, report } = context;
  const topic = `${scope.prefix}.email`;
  const design = twoLanes({ topic, clientPriorities: {}, workerCounts: byKind(() => 1) });
  const lanes = { urgent: design.lanes[0], bulk: design.lanes[1] ?? design.lanes[0] };
  const running = new RunningDesign(context, design);
  const { traffic, offsets } = await startEngine(context, [running]);
  const bulkFlow = new FlowReading(running.ledger, ['bulk']);
  const bulkWaiting = byKind(() => 0);
  const inTurn = pLimit(1);
  let stage: Stage = 'healthy';

  const probes = new Probes(traffic, fairness, () => stage);
  const sendBulk: FaultContext['sendBulk'] = (createdAtMs, route, onSent) => {
    const lane = route.topic === lanes.urgent.topic ? 'urgent' : 'bulk';
    bulkWaiting[lane] += 1;
    for (const entry of traffic.send({ kind: 'bulk', createdAtMs, route })) {
      entry.onSent = () => {
        bulkWaiting[lane] -= 1;
        onSent?.();
      };
    }
  };
  const startWorker: FaultContext['startWorker'] = (kind) =>
    running.add(lanes[kind], { pace: LANE_PACES[kind] });
  const parts = { ...context, lanes, running, probes, sendBulk, startWorker, stage: () => stage };
  const fault = await START[settings.fault](parts);

  const routeFor = (kind: Kind): Route => ({ topic: lanes[fault.route?.(kind) ?? kind].topic });

  function every(gapMs: number, send: (createdAtMs: number) => void): void {
    send(nowMs());
    traffic.keepSending(() => gapMs, send);
  }

  every(TOP_UP_GAP_MS, (createdAtMs) => {
    while (bulkWaiting.urgent + bulkWaiting.bulk < BACKLOG_MAILS)
      sendBulk(createdAtMs, routeFor('bulk'));
  });
  every(fault.probeGapMs ?? PROBE_GAP_MS, (createdAtMs) => {
    if (fault.probe) fault.probe(createdAtMs);
    else probes.send(createdAtMs, routeFor('urgent'));
  });

  function act(action: ActionOf<'faults'>): void {
    if (action.stage === stage) return;
    stage = action.stage;
    report.mark(stage);
    // It reads the stage when its turn comes, so quick changes of mind cost one restart.
    scope.background(() => inTurn(() => fault.onStage?.(stage)));
  }

  const findings = new Findings(settings.fault, report);

  function sample(): FaultsState {
    const timed = probes.sample();
    findings.review(stage, timed);
    return {
      stage,
      lanes: byKind((lane) => ({ ...offsets.of(lanes[lane]), bulkWaiting: bulkWaiting[lane] })),
      // A frame leaves out what only the findings need.
      probes: timed.map((probe) => ({ ...probe, createdAtMs: undefined, lostMs: undefined })),
      bulkSentPerSecond: bulkFlow.sample().sentPerSecond,
      detail: fault.detail?.() ?? {},
    };
  }

  return { act, sample };
}

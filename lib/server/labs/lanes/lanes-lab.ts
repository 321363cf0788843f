import { DESIGNS } from '../../../lab/lanes/designs';
import type { LanesSettings } from '../../../lab/lanes/definition';
import type { LanesState } from '../../../lab/lanes/state';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import type { PeriodLatency } from '../../meter/latency';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { arrivalGapsMs, runArrivals } from '../../workload/arrivals';
import { nowMs } from '../../workload/clock';
import { BacklogSwitch } from './backlog-switch';
import type { Campaign } from './campaign';
import { Crew } from './crew';
import { DesignMeter } from './design-meter';
import { reportLongestWaits, tasksShownBy } from './findings';
import { UrgentSender } from './urgent-sender';

/** Several designs side by side, fed the same urgent trickle and the same backlogs. */
export async function startLanesLab(
  settings: LanesSettings,
  context: LabContext<TaskOf<'lanes'>>,
): Promise<LiveLab<LanesState, ActionOf<'lanes'>>> {
  const { scope, report } = context;
  const campaigns: Campaign[] = [];
  const meters = settings.designs.map((id) => {
    const own = (name: string): string => `${scope.prefix}.${id}.${name}`;
    const { topic, highTopic } = settings;
    const design = DESIGNS[id]({
      ...settings,
      topic: own(topic),
      highTopic: highTopic && own(highTopic),
    });
    return new DesignMeter(id, design, settings, campaigns);
  });
  const lanes = meters.flatMap(({ design }) => design.lanes);
  const backlog = new BacklogSwitch(campaigns, meters, settings, context);
  const crew = new Crew(scope, settings.capacityPerSecond);

  report.step('Creating topics');
  await scope.createTopics(lanes);
  report.step('Joining consumer groups');
  const [producer] = await Promise.all([scope.producer(), ...meters.map((m) => crew.start(m))]);
  const offsets = await OffsetWatch.start(scope, lanes);

  const currentPeriod = (meter: DesignMeter): PeriodLatency | null => {
    if (backlog.latest?.isInTheWay) return backlog.latest.ledger(meter.id).urgentLatency;
    return crew.isPaused ? null : meter.urgent.whenIdle;
  };
  const sender = new UrgentSender(producer, settings.urgentClient, meters, currentPeriod);
  scope.background(() =>
    runArrivals(arrivalGapsMs(settings.urgentPerSecond, settings.seed), scope.signal, (atMs) =>
      scope.background(() => sender.send(atMs)),
    ),
  );

  let followedInto: LanesState['followedInto'] = null;

  function act(action: ActionOf<'lanes'>): void {
    if (action.type === 'send-urgent') {
      followedInto = backlog.isInTheWay ? 'backlog' : 'no-backlog';
      scope.background(() => sender.send(nowMs(), { isFollowed: true }));
      report.mark('yours');
    } else if (action.type === 'pause' && action.on !== crew.isPaused) {
      crew.setPaused(action.on);
      report.mark(action.on ? 'pause' : 'resume');
    } else if (action.type === 'backlog' && action.on !== backlog.isOn) {
      if (action.on) turnBacklogOn();
      else backlog.latest?.cancel();
      report.mark(action.on ? 'backlog' : 'cancel');
    }
  }

  function turnBacklogOn(): void {
    backlog.turnOn();
    // An earlier result beside a new backlog would read as that backlog's.
    if (meters.every(({ followed }) => followed?.latencyMs !== null)) {
      for (const meter of meters) meter.followed = null;
      followedInto = null;
    }
  }

  function sample(): LanesState {
    const state = {
      designs: meters.map((meter) => meter.sample(offsets)),
      backlog: backlog.sample(),
      isPaused: crew.isPaused,
      followedInto,
    };
    const campaign = backlog.latest;
    if (crew.isPaused && campaign?.isInTheWay) campaign.disturbance ??= 'the workers were paused';
    if (campaign) reportLongestWaits(campaign, meters, report);
    for (const task of tasksShownBy(state)) report.taskDone(task);
    return state;
  }

  return { act, sample };
}

import { setTimeout as delay } from 'node:timers/promises';
import { countsToRun, shortened, size, type Demand } from '../../../lab/sizing/sizing';
import type { SizingState } from '../../../lab/sizing/state';
import { isSmallerBehind } from '../../../lab/sizing/tasks';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { runSteadily } from '../../workload/arrivals';
import { nowMs } from '../../workload/clock';
import { MailFlow } from '../mail-flow';
import { WorkerPool } from '../worker-pool';

/** Mail arrives ten times a second, so a topic that keeps up has nothing much older than that. */
const ON_TIME_MS = 200;

/** The calculator's answer beside a topic that is too small, under the demand that it was sized for. */
export async function startSizingLab(
  demand: Demand,
  { scope, report }: LabContext<TaskOf<'sizing'>>,
): Promise<LiveLab<SizingState, ActionOf<'sizing'>>> {
  const plans = countsToRun(demand).map((partitions) => {
    const topic = `${scope.prefix}.emails-${partitions}`;
    return { topic, groupId: `${topic}.workers`, partitions };
  });
  report.step('Creating topics');
  await scope.createTopics(plans);
  report.step('Starting a worker for each partition');
  const producer = await scope.producer();
  const topics = plans.map((plan) => {
    const flow = new MailFlow(producer, plan.topic);
    const pool = new WorkerPool(scope, plan, () =>
      flow.createHandler(size(demand).workerPerSecond),
    );
    return { plan, flow, pool, caughtUpInMs: null as number | null };
  });
  await Promise.all(topics.map(({ plan, pool }) => pool.grow(plan.partitions, plan.partitions)));
  const offsets = await OffsetWatch.start(scope, plans);
  scope.background(() =>
    runSteadily(demand.perSecond, scope.signal, (...batch) => {
      for (const { flow } of topics) scope.background(() => flow.write(...batch));
    }),
  );

  let outage: SizingState['outage'] = 'none';
  let outageEndedAtMs = 0;
  let caveat: string | undefined;

  async function holdWorkers(): Promise<void> {
    for (const { pool } of topics) pool.setPaused(true);
    await delay(shortened(demand).outageSeconds * 1_000, undefined, { signal: scope.signal });
    for (const { pool } of topics) pool.setPaused(false);
    outage = 'over';
    outageEndedAtMs = nowMs();
    report.mark('back');
  }

  function act(): void {
    if (outage === 'under-way') throw new Refusal(409, 'An outage is already under way.');
    const isStillBehind = outage === 'over' && topics.at(-1)?.caughtUpInMs === null;
    caveat = isStillBehind ? 'the last outage was not cleared' : undefined;
    outage = 'under-way';
    for (const entry of topics) entry.caughtUpInMs = null;
    report.mark('outage');
    scope.background(holdWorkers);
  }

  function sample(): SizingState {
    const states = topics.map((entry) => {
      const flow = entry.flow.sample();
      const isOnTime = (flow.oldestWaitingMs ?? 0) <= ON_TIME_MS + demand.handlerMs;
      if (outage === 'over' && isOnTime)
        entry.caughtUpInMs ??= Math.round(nowMs() - outageEndedAtMs);
      return { ...offsets.of(entry.plan), flow, caughtUpInMs: entry.caughtUpInMs };
    });
    const state = { outage, topics: states };
    const value = states.at(-1)?.caughtUpInMs;
    if (isSmallerBehind(state)) report.taskDone('fell-behind');
    if (typeof value === 'number' && demand.outageSeconds > 0) {
      report.taskDone('caught-up');
      report.measured('catch-up', { value, caveat });
    }
    return state;
  }

  return { act, sample };
}

import { flatOut } from '../../../lab/pace';
import { countsToRun, shortened } from '../../../lab/sizing/sizing';
import type { SizingState } from '../../../lab/sizing/state';
import { isSmallerBehind, possibleTasks } from '../../../lab/sizing/tasks';
import { Refusal } from '../../errors';
import { BATCH_GAP_MS, inBatches } from '../../mail/arrivals';
import { startEngine } from '../../mail/engine';
import { FlowReading } from '../../mail/readings';
import { inOneTopic } from '../../mail/running-design';
import { nowMs } from '../../meter/clock';
import { since } from '../../meter/fairness';
import type { LabContext, LiveLab } from '../lab';

/** A topic that keeps up has nothing much older than its last batch. */
const ON_TIME_MS = BATCH_GAP_MS + 100;

/** The calculator's answer beside a topic that is too small, under the demand that it was sized for. */
export async function startSizingLab(context: LabContext<'sizing'>): Promise<LiveLab<'sizing'>> {
  const { settings: demand, scope, report } = context;
  const handling = { pace: flatOut(demand.handlerMs) };
  const designs = countsToRun(demand).map((partitions) =>
    inOneTopic(context, `emails-${partitions}`, { partitions, handling }),
  );
  const topics = designs.map(({ lane, ledger }) => ({
    lane,
    flow: new FlowReading(ledger),
    caughtUpInMs: null as number | null,
  }));
  const { traffic, offsets } = await startEngine(context, designs);
  traffic.keepSending(inBatches(demand.perSecond), (createdAtMs) =>
    traffic.send({ kind: 'bulk', createdAtMs }),
  );

  const onTimeMs = ON_TIME_MS + demand.handlerMs;
  let outage: SizingState['outage'] = 'none';
  let outageEndedAtMs = 0;
  let caveat: string | undefined;
  /** Null unless an outage has yet to be cleared. */
  let outageBeganAtMs: number | null = null;

  async function holdWorkers(): Promise<void> {
    for (const design of designs) design.setPaused(true);
    await scope.pause(shortened(demand).outageSeconds * 1_000);
    for (const design of designs) design.setPaused(false);
    outage = 'over';
    outageEndedAtMs = nowMs();
    report.mark('back');
  }

  function act(): void {
    if (outage === 'under-way') throw new Refusal(409, 'An outage is already under way.');
    const behindMs = designs.at(-1)?.ledger.oldestWaitingMs(['bulk'], nowMs()) ?? 0;
    caveat = behindMs > 2 * onTimeMs ? 'the workers were behind before the outage' : undefined;
    if (outageBeganAtMs !== null) caveat = 'the last outage was not cleared';
    outageBeganAtMs = nowMs();
    outage = 'under-way';
    for (const entry of topics) entry.caughtUpInMs = null;
    report.mark('outage');
    scope.background(holdWorkers);
  }

  function sample(): SizingState {
    const states = topics.map((entry) => {
      const flow = entry.flow.sample();
      const isOnTime = (flow.oldestWaitingMs ?? 0) <= onTimeMs;
      if (outage === 'over' && isOnTime)
        entry.caughtUpInMs ??= Math.round(nowMs() - outageEndedAtMs);
      return { ...offsets.of(entry.lane), flow, caughtUpInMs: entry.caughtUpInMs };
    });
    const state = { outage, topics: states };
    const value = states.at(-1)?.caughtUpInMs;
    if (isSmallerBehind(state)) report.taskDone('fell-behind');
    if (typeof value === 'number' && outageBeganAtMs !== null && demand.outageSeconds > 0) {
      ({ caveat } = report.measured('catch-up', { value, caveat, span: since(outageBeganAtMs) }));
      outageBeganAtMs = null;
    }
    return { ...state, caveat };
  }

  const canCatchUp = possibleTasks(demand).includes('caught-up');
  return { act, sample, isBusy: () => canCatchUp && outageBeganAtMs !== null };
}

import { range } from 'd3-array';
import type { GroupOffsets } from '../../../lab/offsets';
import type { RoundState } from '../../../lab/round';
import {
  countFate,
  HARMS,
  measurementOf,
  NEWSLETTERS,
  RESET_GAP_MS,
  RESETS_PER_STEP,
  type Destination,
  type Fate,
  type RolloutState,
} from '../../../lab/rollout/state';
import { checkCommands } from '../../broker/check-commands';
import { startEngine } from '../../mail/engine';
import type { MailEntry } from '../../mail/ledger';
import { encodeMail } from '../../mail/mail';
import { Round } from '../../mail/round';
import type { LabContext, LiveLab } from '../../runs/lab';
import { Deployment } from './deployment';
import { tasksShown } from './findings';

/** Takes the reader's steps in their order, under traffic, and then accounts for every mail. */
export async function startRolloutLab(context: LabContext<'rollout'>): Promise<LiveLab<'rollout'>> {
  const { scope, report } = context;
  const { steps } = context.settings;
  const [round, deployment] = [new Round(context), new Deployment(context)];
  const { design, high, renamed, readers } = deployment;
  const { ledger } = design;
  const { traffic, offsets } = await startEngine(context, [design], { otherLanes: [renamed] });
  await deployment.deploy(deployment.old);
  const resets: { entry: MailEntry; writtenTo: Destination }[] = [];
  const takenAfter: number[] = [];
  let newsletters: MailEntry[] = [];
  let isFlowing = true;
  /** Read once more when every worker has caught up, since the last poll may be older than that. */
  let lastOffsets: GroupOffsets[] | undefined;

  function sendReset(createdAtMs: number): void {
    const writtenTo = deployment.resetsGoTo;
    const route = writtenTo === 'lane' ? { topic: high.topic } : undefined;
    for (const entry of traffic.send({ kind: 'urgent', createdAtMs, route })) {
      resets.push({ entry, writtenTo });
      if (writtenTo === 'both')
        traffic.write(ledger, entry, { topic: high.topic, value: encodeMail(entry) });
    }
  }

  function untilMoreResets(): Promise<void> {
    const wanted = resets.length + RESETS_PER_STEP;
    return round.until(() => resets.length >= wanted);
  }

  async function script(): Promise<void> {
    newsletters = range(NEWSLETTERS).flatMap(() => traffic.send({ kind: 'bulk' }));
    traffic.keepSending(
      () => RESET_GAP_MS,
      (createdAtMs) => isFlowing && sendReset(createdAtMs),
    );
    for (const step of steps) {
      await untilMoreResets();
      await deployment.take(step);
      takenAfter.push(resets.length);
    }
    await untilMoreResets();
    isFlowing = false;
    await traffic.stored();
    await Promise.all([...readers.values()].map((member) => member.untilCaughtUp(scope.signal)));
    const lanes = [deployment.old, high];
    const partitions = await (await scope.offsetReader()).read(lanes);
    lastOffsets = lanes.map(({ topic, groupId }, at) => ({
      topic,
      groupId,
      partitions: partitions[at] ?? null,
    }));
  }

  function sample(): Omit<RolloutState, keyof RoundState> {
    const [old = offsets.of(deployment.old), lane = offsets.of(high)] = lastOffsets ?? [];
    const isLaneRead = readers.has(high.topic);
    function fateOf({ sequence, waitMs, position }: MailEntry, writtenTo: Destination): Fate {
      if (waitMs !== null) return ledger.repeats.has(sequence) ? 'repeated' : 'sent';
      const committedOffset = lane.partitions?.[0]?.committedOffset ?? 0;
      if (writtenTo === 'lane' && position && position.offset < committedOffset) return 'lost';
      if (!lastOffsets) return 'waiting';
      return writtenTo === 'lane' && !isLaneRead ? 'stranded' : 'lost';
    }
    return {
      takenAfter,
      resets: resets.map(({ entry, writtenTo }) => ({
        writtenTo,
        fate: fateOf(entry, writtenTo),
      })),
      newsletters: newsletters.map((entry) => fateOf(entry, 'old')),
      old,
      lane,
      isLaneRead,
    };
  }

  function conclude(state: RolloutState): void {
    const disturbance = round.judgeStalls();
    for (const harm of HARMS)
      report.measured(measurementOf(steps, harm), { value: countFate(state, harm), disturbance });
    for (const task of tasksShown(state, steps)) report.taskDone(task);
  }

  // The usual commands know only the groups that have a member when the run goes live.
  const groupIds = [deployment.old, high, ...(steps.includes('new-group') ? [renamed] : [])].map(
    ({ groupId }) => groupId,
  );
  const checks = checkCommands(scope.target, groupIds, scope.topics);
  return { ...round.play({ script, sample, conclude }), checks };
}

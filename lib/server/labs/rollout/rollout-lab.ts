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
  type Copies,
  type Destination,
  type Fate,
  type RolloutState,
  type TopicName,
} from '../../../lab/rollout/state';
import { checkCommands } from '../../broker/check-commands';
import { startEngine } from '../../mail/engine';
import type { MailEntry } from '../../mail/ledger';
import { encodeMail } from '../../mail/mail';
import { Round } from '../../mail/round';
import type { LabContext, LiveLab } from '../lab';
import { Deployment } from './deployment';
import { fateOf } from './fate';
import { tasksShown } from './findings';

/** Takes the reader's steps in their order, under traffic, and then accounts for every mail. */
export async function startRolloutLab(context: LabContext<'rollout'>): Promise<LiveLab<'rollout'>> {
  const { scope, report } = context;
  const { steps } = context.settings;
  const offsetReader = await scope.offsetReader();
  const [round, deployment] = [new Round(context), new Deployment(context, offsetReader)];
  const { design, high, renamed, readers, sentSequences } = deployment;
  const { ledger } = design;
  const { traffic, offsets } = await startEngine(context, [design], { otherLanes: [renamed] });
  await deployment.deploy('old', deployment.old);
  const resets: { entry: MailEntry; writtenTo: Destination }[] = [];
  const changes: RolloutState['changes'] = [];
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

  /** It counts what has really happened, so that a slow machine changes no order's outcome. */
  async function untilMoreResets(): Promise<void> {
    await round.until(() => readers.get('lane')?.hasFetched ?? true);
    const wanted = resets.length + RESETS_PER_STEP;
    await round.until(() => resets.length >= wanted);
    await traffic.stored();
    const last = resets[wanted - 1];
    if (last && last.writtenTo !== 'old' && readers.has('lane'))
      await round.until(() => sentSequences.lane.has(last.entry.sequence));
  }

  async function script(): Promise<void> {
    newsletters = range(NEWSLETTERS).flatMap(() => traffic.send({ kind: 'bulk' }));
    traffic.keepSending(
      () => RESET_GAP_MS,
      (createdAtMs) => isFlowing && sendReset(createdAtMs),
    );
    for (const step of steps) {
      await untilMoreResets();
      const change = await deployment.take(step);
      changes.push({ afterResets: resets.length, change });
    }
    await untilMoreResets();
    isFlowing = false;
    await traffic.stored();
    await Promise.all(
      [...readers.values()].map(({ member }) => member.untilCaughtUp(scope.signal)),
    );
    const lanes = [deployment.old, high];
    const partitions = await offsetReader.read(lanes);
    lastOffsets = lanes.map(({ topic, groupId }, at) => ({
      topic,
      groupId,
      partitions: partitions[at] ?? null,
    }));
  }

  function sample(): Omit<RolloutState, keyof RoundState> {
    const [old = offsets.of(deployment.old), lane = offsets.of(high)] = lastOffsets ?? [];
    const laneOffset = Math.max(
      lane.partitions?.[0]?.committedOffset ?? 0,
      ...changes.map(({ change }) =>
        change.type === 'started' && change.topic === 'lane' ? (change.firstOffset ?? 0) : 0,
      ),
    );
    // Of a mail in both topics, `position` is that of the lane's copy, which is written last.
    const fateIn = (topic: TopicName, { sequence, position }: MailEntry, isInBoth = false): Fate =>
      fateOf({
        isSent: sentSequences[topic].has(sequence),
        isRepeated: ledger.repeats.has(sequence),
        isPassed: topic === 'lane' && position !== null && position.offset < laneOffset,
        hasCopyElsewhere: isInBoth,
        isTopicRead: readers.has(topic),
        isOver: lastOffsets !== undefined,
      });
    return {
      changes,
      resets: resets.map(({ entry, writtenTo }): Copies =>
        writtenTo === 'both'
          ? { old: fateIn('old', entry, true), lane: fateIn('lane', entry, true) }
          : { [writtenTo]: fateIn(writtenTo, entry) },
      ),
      newsletters: newsletters.map((entry) => fateIn('old', entry)),
      old,
      lane,
      isLaneRead: readers.has('lane'),
    };
  }

  function conclude(state: RolloutState): void {
    for (const harm of HARMS)
      report.measured(measurementOf(steps, harm), { value: countFate(state, harm) });
    report.tasksShown(tasksShown(state));
  }

  // The usual commands know only the groups that have a member when the run goes live.
  const groupIds = [deployment.old, high, ...(steps.includes('new-group') ? [renamed] : [])].map(
    ({ groupId }) => groupId,
  );
  const checks = checkCommands(scope.target, groupIds, scope.topics);
  return { ...round.play({ script, sample, conclude }), checks };
}

import { range } from 'd3-array';
import {
  BACKLOG_MAILS,
  hasMoved,
  KEY_COUNT,
  PARTITIONS_AFTER,
  PARTITIONS_BEFORE,
  type GrowthState,
  type KeyState,
} from '../../../lab/growth/state';
import { flatOut } from '../../../lab/pace';
import type { ActionOf } from '../../../lab/scenario';
import { filesOfTopics } from '../../broker/topic-files';
import { messageOf, Refusal } from '../../errors';
import { untilTrue } from '../../kafka/until';
import { startEngine } from '../../mail/engine';
import { encodeMail, type Mail } from '../../mail/mail';
import { inOneTopic } from '../../mail/running-design';
import type { LabContext, LiveLab } from '../lab';

/** A topic that is grown while each key still has a record waiting in its old partition. */
export async function startGrowthLab(context: LabContext<'growth'>): Promise<LiveLab<'growth'>> {
  const { scope, report } = context;
  const handling = { pace: flatOut(20) };
  const design = inOneTopic(context, 'address-changes', {
    partitions: PARTITIONS_BEFORE,
    handling,
  });
  const { traffic, offsets } = await startEngine(context, [design]);
  const { lane, ledger } = design;
  const { topic } = lane;
  const { dataDir } = scope.ownBroker();
  const countFiles = async (): Promise<number> => (await filesOfTopics(dataDir, [topic])).length;
  const unsent: KeyState = { before: NaN, after: null, isSecondFirst: null };
  const keys = range(KEY_COUNT).map(() => ({ ...unsent }));

  function updateEachKey(version: 1 | 2): Promise<void> {
    const encode = (mail: Mail): string => encodeMail(mail, { version });
    for (const [user, key] of keys.entries()) {
      for (const entry of traffic.send({ kind: 'bulk', user: `user-${user}`, encode })) {
        entry.onStored = ({ partition }) => (key[version === 1 ? 'before' : 'after'] = partition);
        entry.onSent = () => (key.isSecondFirst ??= version === 2);
      }
    }
    return traffic.stored();
  }

  // The workers are held, so that the backlog is still there however long the reader takes.
  design.setPaused(true);
  await traffic.sendBacklog({ size: BACKLOG_MAILS - KEY_COUNT, clientId: 'newsletter' }).ended;
  await updateEachKey(1);
  const files: GrowthState['files'] = { before: await countFiles(), after: null };
  let phase: GrowthState['phase'] = 'queued';
  let shrinkAnswer: string | null = null;

  function setPartitionCount(count: number): Promise<unknown> {
    return scope.administer(async (admin) => {
      // #region grow
      await admin.createPartitions({ topicPartitions: [{ topic, count }] });
      // #endregion
    });
  }

  async function grow(): Promise<void> {
    await setPartitionCount(PARTITIONS_AFTER);
    // A send before the new partitions take writes is retried, and duplicates records.
    const hasGrown = (): boolean => {
      offsets.refreshSoon();
      return offsets.of(lane).partitions?.length === PARTITIONS_AFTER;
    };
    await untilTrue(hasGrown, 'The new partitions did not appear.', scope.signal);
    files.after = await countFiles();
    lane.partitions = PARTITIONS_AFTER;
    await design.add(lane, ...range(PARTITIONS_BEFORE, PARTITIONS_AFTER).map(() => handling));
    await design.untilSettled();
    // The old producer would go on seeing three partitions for five minutes.
    await traffic.connect();
    await updateEachKey(2);
    design.setPaused(false);
    phase = 'draining';
    report.taskDone('grown');
    report.measured('moved-percent', { value: (100 * keys.filter(hasMoved).length) / KEY_COUNT });
  }

  async function shrink(): Promise<void> {
    try {
      await setPartitionCount(PARTITIONS_BEFORE - 1);
      shrinkAnswer = 'accepted';
    } catch (error) {
      shrinkAnswer = (error as { type?: string }).type ?? messageOf(error);
      if (shrinkAnswer === 'INVALID_PARTITIONS') report.taskDone('shrink-refused');
    }
  }

  function act({ type }: ActionOf<'growth'>): void {
    if (type === 'shrink') return scope.background(shrink);
    if (phase !== 'queued')
      throw new Refusal(409, 'This topic has grown. Start the lab again for a new one.');
    phase = 'growing';
    scope.background(grow);
  }

  function sample(): GrowthState {
    if (phase === 'draining' && ledger.waiting.size === 0) phase = 'drained';
    if (keys.some(({ isSecondFirst }) => isSecondFirst)) report.taskDone('overtaken');
    return { ...offsets.of(lane), phase, keys, files, shrinkAnswer };
  }

  return { act, sample, isBusy: () => phase === 'growing' || phase === 'draining' };
}

import type { Message } from 'kafkajs';
import { z } from 'zod';
import {
  BACKLOG_MAILS,
  hasMoved,
  KEY_COUNT,
  PARTITIONS_AFTER,
  PARTITIONS_BEFORE,
  type GrowthState,
  type KeyState,
} from '../../../lab/growth/state';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import { filesOfTopics } from '../../broker/topic-files';
import { messageOf, Refusal } from '../../errors';
import { untilItWorks } from '../../kafka/until';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { PacedProvider } from '../../workload/paced-provider';
import { readAs } from '../../workload/read-as';
import { WorkerPool } from '../worker-pool';

const WORKER_PER_SECOND = 50;
const GROW_DEADLINE_MS = 15_000;

const updateSchema = z.object({ user: z.int(), version: z.literal([1, 2]) });

type Update = z.output<typeof updateSchema>;

function updates(version: Update['version']): Message[] {
  return Array.from({ length: KEY_COUNT }, (_, user) => ({
    key: `user-${user}`,
    value: JSON.stringify({ user, version } satisfies Update),
  }));
}

/** A topic that is grown while each key still has a record waiting in its old partition. */
export async function startGrowthLab({
  scope,
  report,
}: LabContext<TaskOf<'growth'>>): Promise<LiveLab<GrowthState, ActionOf<'growth'>>> {
  const topic = `${scope.prefix}.address-changes`;
  const { dataDir } = scope.ownBroker();
  const countFiles = async (): Promise<number> => (await filesOfTopics(dataDir, [topic])).length;
  const subscription = { topic, groupId: `${topic}.workers` };
  const keys: KeyState[] = [];
  const handled = new Set<string>();
  const pool = new WorkerPool(scope, subscription, () => {
    const provider = new PacedProvider(WORKER_PER_SECOND);
    return async ({ message }) => {
      await provider.send({ createdAtMs: Number(message.timestamp) });
      const update = readAs(updateSchema, message.value);
      const key = update && keys[update.user];
      if (!key) return;
      key.isSecondFirst ??= update.version === 2;
      handled.add(`${update.user} ${update.version}`);
    };
  });

  report.step('Creating the topic');
  await scope.createTopics([{ topic, partitions: PARTITIONS_BEFORE }]);
  report.step('Starting three workers');
  const [producer] = await Promise.all([
    scope.placingProducer(),
    pool.grow(PARTITIONS_BEFORE, PARTITIONS_BEFORE),
  ]);
  // Held, so that the backlog is still there however long the reader takes.
  pool.setPaused(true);
  await producer.send(
    topic,
    Array.from({ length: BACKLOG_MAILS - KEY_COUNT }, () => ({ value: '{}' })),
  );
  for (const { partition } of await producer.send(topic, updates(1))) {
    keys.push({ before: partition, after: null, isSecondFirst: null });
  }
  const offsets = await OffsetWatch.start(scope, [subscription]);
  const files: GrowthState['files'] = {
    before: await countFiles(),
    after: null,
  };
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
    await untilItWorks(
      () => {
        if (offsets.of(subscription).partitions?.length === PARTITIONS_AFTER) return;
        offsets.refreshSoon();
        throw new Error('The new partitions did not appear.');
      },
      { withinMs: GROW_DEADLINE_MS, signal: scope.signal },
    );
    files.after = await countFiles();
    await pool.grow(PARTITIONS_AFTER - PARTITIONS_BEFORE, PARTITIONS_AFTER);
    // The old producer would go on seeing three partitions for five minutes.
    const freshProducer = await scope.placingProducer();
    const positions = await freshProducer.send(topic, updates(2));
    for (const [user, key] of keys.entries()) key.after = positions[user]?.partition ?? null;
    pool.setPaused(false);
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
    if (phase === 'draining' && handled.size === 2 * KEY_COUNT) phase = 'drained';
    if (keys.some(({ isSecondFirst }) => isSecondFirst)) report.taskDone('overtaken');
    return { ...offsets.of(subscription), phase, keys, files, shrinkAnswer };
  }

  return { act, sample };
}

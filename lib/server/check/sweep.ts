import { createAdmin } from '../kafka/clients';
import { Inspector } from '../kafka/inspector';
import { deleteTopics } from '../kafka/topics';
import { untilItWorks } from '../kafka/until';
import { errorTypesIn } from '../kafka/causes';
import { evictMembers, findWorkerGroups } from './worker-groups';

/** A member that died in the middle of joining cannot be evicted, and lasts for its session. */
const EMPTY_GROUP_DEADLINE_MS = 50_000;

/** Deletes a check's groups and topics, once its workers are dead. */
export async function sweep(broker: string, prefix: string): Promise<void> {
  const connection = { brokers: [broker] };
  const inspector = await Inspector.connect(connection);
  const admin = createAdmin(connection);
  const seenIds = new Set<string>();

  async function deleteGroups(): Promise<void> {
    const groups = await findWorkerGroups(inspector, prefix);
    // A group under another prefix is known only by its members, who are about to go.
    for (const { groupId } of groups) seenIds.add(groupId);
    await evictMembers(inspector, groups);
    const left = (await inspector.groupIds()).filter((groupId) => seenIds.has(groupId));
    if (left.length > 0) await admin.deleteGroups(left);
  }

  try {
    await admin.connect();
    await untilItWorks(deleteGroups, {
      withinMs: EMPTY_GROUP_DEADLINE_MS,
      isPassing: (error) => errorTypesIn(error).includes('NON_EMPTY_GROUP'),
    }).finally(async () => {
      const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(prefix));
      await deleteTopics(admin, topics);
    });
  } finally {
    await Promise.all([inspector.close(), admin.disconnect()]);
  }
}

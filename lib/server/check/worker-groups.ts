import type { Inspector, TopicPosition } from '../kafka/inspector';

/** The names of runs and of other checks, whose groups need no look. */
const OTHER_SCOPE = /^(lanes|check)-[0-9a-f]{12}/;

export interface WorkerGroup {
  groupId: string;
  memberIds: string[];
  commits: TopicPosition[];
}

/** The groups that begin with a check's prefix, and any others that read its topics all the same. */
export async function findWorkerGroups(
  inspector: Inspector,
  prefix: string,
): Promise<WorkerGroup[]> {
  const candidates = (await inspector.groupIds()).filter(
    (groupId) => groupId.startsWith(prefix) || !OTHER_SCOPE.test(groupId),
  );
  const groups = await Promise.all(
    candidates.map(async (groupId) => {
      const isOwn = groupId.startsWith(prefix);
      const [members, allCommits] = await Promise.all([
        inspector.membersOf(groupId),
        inspector.commitsOf(groupId),
      ]);
      const memberIds = members
        .filter(({ subscription }) => isOwn || subscription.includes(prefix))
        .map(({ memberId }) => memberId);
      const commits = allCommits.filter(({ topic }) => topic.startsWith(prefix));
      return isOwn || memberIds.length + commits.length > 0
        ? [{ groupId, memberIds, commits }]
        : [];
    }),
  );
  return groups.flat();
}

export async function evictMembers(inspector: Inspector, groups: WorkerGroup[]): Promise<void> {
  for (const { groupId, memberIds } of groups) {
    for (const memberId of memberIds) await inspector.evict(groupId, memberId);
  }
}

/**
 * Marks each item that came after one sent later than it, among those of its own group.
 *
 * @param sendIndexes each item's place in the send order, in the order they came
 */
export function findOvertaken(
  sendIndexes: number[],
  groupOf: (sendIndex: number) => unknown = () => 0,
): boolean[] {
  const latestByGroup = new Map<unknown, number>();
  return sendIndexes.map((sendIndex) => {
    const group = groupOf(sendIndex);
    const latest = Math.max(sendIndex, latestByGroup.get(group) ?? -1);
    latestByGroup.set(group, latest);
    return sendIndex < latest;
  });
}

export function countOvertaken(...args: Parameters<typeof findOvertaken>): number {
  return findOvertaken(...args).filter(Boolean).length;
}

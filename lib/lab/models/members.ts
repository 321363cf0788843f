import { range } from 'd3-array';
import { WORKER_PER_SECOND } from '../groups/state';

/** By partition, the member that owns it. */
export function ownersOf(partitions: number, members: number): number[] {
  return range(partitions).map((partition) => partition % members);
}

export function flatOutPerSecond(partitions: number, members: number): number {
  return new Set(ownersOf(partitions, members)).size * WORKER_PER_SECOND;
}

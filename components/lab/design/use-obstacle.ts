import { useMemo } from 'react';
import type { Demand } from '@/lib/planner/demand';
import type { Obstacle } from '@/lib/planner/obstacle';
import { useLoaded } from '../../site/loaded';

const loadObstacles = (): Promise<typeof import('@/lib/planner/obstacle')> =>
  import('@/lib/planner/obstacle');

/** Why a demand has no plan. Null if it has one, or while the explanation is on its way. */
export function useObstacle(unplanned: Demand | null): Obstacle | 'failed' | null {
  const module = useLoaded(loadObstacles, unplanned !== null);
  return useMemo(
    () => unplanned && (module === 'failed' ? module : (module?.obstacleTo(unplanned) ?? null)),
    [module, unplanned],
  );
}

import type { Design, Service } from '../design';
import { byKind, type ByKind } from '../kind';
import type { WorkerPlan } from '../pace';
import * as DESIGNS from './all';

export type DesignId = keyof typeof DESIGNS;

export const DESIGN_IDS = (Object.keys(DESIGNS) as DesignId[]).sort();

/** A design, and the workers that a lab gives it. */
export interface DesignPlan {
  id: DesignId;
  workers: ByKind<WorkerPlan>;
  /** For each of its lanes, in place of one partition for each worker. */
  partitions?: number[];
}

export function designOf(plan: DesignPlan, service: Omit<Service, 'workerCounts'>): Design {
  const workerCounts = byKind((kind) => plan.workers[kind].count);
  const design = DESIGNS[plan.id]({ ...service, workerCounts });
  for (const [index, lane] of design.lanes.entries())
    lane.partitions = plan.partitions?.[index] ?? lane.partitions;
  return design;
}

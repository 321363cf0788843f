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
}

export function designOf(plan: DesignPlan, service: Omit<Service, 'workerCounts'>): Design {
  const workerCounts = byKind((kind) => plan.workers[kind].count);
  return DESIGNS[plan.id]({ ...service, workerCounts });
}

import type { DesignId } from '@/lib/lab/designs';
import type { PlannedDesign } from '@/lib/lab/lanes/plan';
import type { DesignState } from '@/lib/lab/lanes/state';

/** A design's shape, which is known before a run, and its figures, which are not. */
export interface ShownDesign {
  id: DesignId;
  design: PlannedDesign;
  state: DesignState | null;
}

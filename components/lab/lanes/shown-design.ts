import type { Design } from '@/lib/lab/lanes/design';
import type { DesignId } from '@/lib/lab/lanes/designs';
import type { DesignState } from '@/lib/lab/lanes/state';

/** A design's shape, which is known before a run, and its figures, which are not. */
export interface ShownDesign {
  id: DesignId;
  design: Design;
  state: DesignState | null;
}

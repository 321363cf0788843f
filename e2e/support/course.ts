import { readCourse } from '@/lib/course/course';
import type { LabSpec } from '@/lib/course/types';
import { ROOT } from './product';

/** A lab exactly as its lesson describes it, so that a claim is tested on what readers run. */
export function labOf(labId: string): LabSpec {
  const lab = readCourse(ROOT)
    .lessons.flatMap(({ labs }) => labs)
    .find(({ id }) => id === labId);
  if (!lab) throw new Error(`No lesson has a lab ${labId}.`);
  return lab;
}

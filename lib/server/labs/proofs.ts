import type { LabName, TaskOf } from '../../lab/scenario';

/** For every task of a lab, whether a state shows it done. */
type Proofs<Name extends LabName> = Record<TaskOf<Name>, boolean>;

export function provenTasks<Name extends LabName>(proofs: Proofs<Name>): TaskOf<Name>[] {
  return (Object.keys(proofs) as TaskOf<Name>[]).filter((task) => proofs[task]);
}

import { MEAN_CALL_MS } from '../share/state';

/** On one partition. */
export function busyMembers(members: number, isShared: boolean): number {
  return isShared ? members : 1;
}

/** Records are handed out in order of offset, so the reset starts when all those ahead have been taken. */
export function resetWaitBehindMs(newsletters: number, members: number, isShared: boolean): number {
  return (Math.floor(newsletters / busyMembers(members, isShared)) + 1) * MEAN_CALL_MS;
}

/** A lab that plays one script, once. Its times count from the script's start. */
export interface RoundState {
  atMs: number;
  isFinished: boolean;
}

export interface MailTimes {
  createdAtMs: number;
  sentAtMs: number | null;
}

/** A call to the provider, by one of a lab's workers, counted from 0. */
export interface Call {
  worker: number;
  mail: number;
  fromMs: number;
  /** It can lie ahead of the frame. Null for a call that hangs. */
  toMs: number | null;
}

/** A wait that is many times an undisturbed one, in every lab that counts late mail. */
export const LATE_MS = 1_000;

/** Mail that still waits counts with its age. */
export function waitMsOf({ createdAtMs, sentAtMs }: MailTimes, atMs: number): number {
  return (sentAtMs ?? atMs) - createdAtMs;
}

export function countLate(mails: MailTimes[], atMs: number): number {
  return mails.filter((mail) => waitMsOf(mail, atMs) > LATE_MS).length;
}

/** For a worker that has several calls open at once. */
export interface Pool {
  sendsAtOnce: number;
  /** A call may start this long before its slot. */
  aheadMs: number;
}

export interface Pace {
  /** How long a mail takes. */
  handlerMs: number;
  /** The least time from one mail's start to the next: longer than `handlerMs` under a quota. */
  slotMs: number;
  pool?: Pool;
}

/** So many workers, each at this pace. */
export interface WorkerPlan extends Pace {
  count: number;
}

/** The pace of a worker whom only its handler holds back. */
export function flatOut(handlerMs: number): Pace {
  return { handlerMs, slotMs: handlerMs };
}

export function capacityPerSecond({ count, slotMs }: WorkerPlan): number {
  return (count * 1_000) / slotMs;
}

/** How much of a worker's time one mail takes up. */
export function bookedMsOf({ handlerMs, slotMs, pool }: Pace): number {
  return pool ? Math.max(slotMs, handlerMs / pool.sendsAtOnce) : slotMs;
}

export interface Pace {
  /** How long a mail takes. */
  handlerMs: number;
  /** The least time from one mail's start to the next: longer than `handlerMs` under a quota. */
  slotMs: number;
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

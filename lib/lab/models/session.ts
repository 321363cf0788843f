export interface SlowCall {
  callMs: number;
  sessionMs: number;
  sendsHeartbeats: boolean;
}

/** A worker that was silent for its whole session is no member when the call ends, and cannot commit. */
export function isDropped({ callMs, sessionMs, sendsHeartbeats }: SlowCall): boolean {
  return !sendsHeartbeats && callMs > sessionMs;
}

export function sendsWithin(spanMs: number, call: SlowCall): number {
  const calls = Math.floor(spanMs / call.callMs);
  return isDropped(call) ? calls : Math.min(1, calls);
}

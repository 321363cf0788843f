const { timeOrigin } = performance;

/** Milliseconds since the epoch, on a clock that never steps back. */
export function nowMs(): number {
  return timeOrigin + performance.now();
}

import { sort } from 'd3-array';

/** Anything shorter is the ordinary jitter of a machine. */
const MIN_STALL_MS = 10;
/** This is several minutes' worth on a machine that does little but stall. */
const MAX_KEPT = 20_000;

export interface Span {
  fromMs: number;
  toMs: number;
}

/** The times for which something stood still. */
export class Stalls {
  /** In the order that they ended. */
  private readonly ended: Span[] = [];

  /** @param ongoingSinceMs gives the start of each stall that may be under way */
  constructor(
    private readonly ongoingSinceMs: () => number[],
    private readonly shortestMs = MIN_STALL_MS,
  ) {}

  add(stall: Span): void {
    if (stall.toMs - stall.fromMs < this.shortestMs) return;
    if (this.ended.push(stall) > MAX_KEPT) this.ended.splice(0, MAX_KEPT / 10);
  }

  /** How much of a span was lost to stalls of at least `minMs`. An overlap counts once. */
  lostMsIn({ fromMs, toMs }: Span, minMs: number): number {
    const stalls = [
      ...this.ended.slice(this.ended.findLastIndex((stall) => stall.toMs < fromMs) + 1),
      ...this.ongoingSinceMs().map((sinceMs) => ({ fromMs: sinceMs, toMs })),
    ].filter((stall) => stall.toMs - stall.fromMs >= Math.max(minMs, this.shortestMs));
    let [lostMs, countedToMs] = [0, fromMs];
    for (const stall of sort(stalls, (each) => each.fromMs)) {
      const endMs = Math.min(toMs, stall.toMs);
      lostMs += Math.max(0, endMs - Math.max(countedToMs, stall.fromMs));
      countedToMs = Math.max(countedToMs, endMs);
    }
    return lostMs;
  }
}

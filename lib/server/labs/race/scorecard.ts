import { byKind, type Kind } from '../../../lab/kind';
import type { EntrantResult, KindResult } from '../../../lab/race/state';
import { summarise } from '../../meter/latency';
import type { Arrival } from './arrivals';

const STARVED_AFTER_MS = 3_000;

type Score = Omit<EntrantResult, 'id' | 'idlePercent' | 'timelines'>;

/** What one design has done with the race's mail. All times are from the start of the race. */
export class Scorecard {
  private readonly waitsMs: (number | undefined)[] = [];
  private readonly lastSentAtMs = byKind(() => 0);
  private readonly overtook = { ownKind: 0, otherKind: 0 };
  private readonly unsentByUser = new Map<string | null, Set<number>>();
  private duplicates = 0;

  constructor(private readonly arrivals: Arrival[]) {
    arrivals.forEach(({ user }, sequence) => {
      if (user === null) return;
      this.unsentByUser.set(user, (this.unsentByUser.get(user) ?? new Set<number>()).add(sequence));
    });
  }

  recordSent(sequence: number, { kind, user, atMs }: Arrival, sentAtMs: number): void {
    if (this.waitsMs[sequence] !== undefined) {
      this.duplicates += 1;
      return;
    }
    this.waitsMs[sequence] = sentAtMs - atMs;
    this.lastSentAtMs[kind] = sentAtMs;

    const unsent = this.unsentByUser.get(user);
    unsent?.delete(sequence);
    const passed = [...(unsent ?? [])].filter((earlier) => earlier < sequence);
    const passedKinds = passed.map((earlier) => this.arrivals[earlier]?.kind);
    if (passedKinds.includes(kind)) this.overtook.ownKind += 1;
    if (passedKinds.some((other) => other !== kind)) this.overtook.otherKind += 1;
  }

  scoreAt(atMs: number): Score {
    const results = byKind((): KindResult => ({
      created: 0,
      sent: 0,
      oldestWaitingMs: null,
      isStarved: false,
    }));
    const urgentWaitsMs: number[] = [];
    for (const [sequence, arrival] of this.arrivals.entries()) {
      if (arrival.atMs > atMs) break;
      const result = results[arrival.kind];
      const waitMs = this.waitsMs[sequence];
      result.created += 1;
      if (waitMs === undefined) result.oldestWaitingMs ??= Math.round(atMs - arrival.atMs);
      else result.sent += 1;
      if (arrival.kind === 'urgent') urgentWaitsMs.push(waitMs ?? atMs - arrival.atMs);
    }
    const withStarvation = (kind: Kind): KindResult => {
      const unservedMs = Math.min(
        results[kind].oldestWaitingMs ?? 0,
        atMs - this.lastSentAtMs[kind],
      );
      return { ...results[kind], isStarved: unservedMs >= STARVED_AFTER_MS };
    };
    return {
      ...byKind(withStarvation),
      urgentWait: summarise(urgentWaitsMs),
      overtook: { ...this.overtook },
      duplicates: this.duplicates,
    };
  }
}

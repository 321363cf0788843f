import { Refusal } from '../errors';

export class RateLimit {
  private takenAtMs: number[] = [];

  constructor(
    private readonly perSecond: number,
    private readonly noun: string,
  ) {}

  take(nowMs = performance.now()): void {
    this.takenAtMs = this.takenAtMs.filter((atMs) => nowMs - atMs < 1_000);
    if (this.takenAtMs.length >= this.perSecond) {
      throw new Refusal(429, `Too many ${this.noun}: the limit is ${this.perSecond} a second.`);
    }
    this.takenAtMs.push(nowMs);
  }
}

import type { Moment } from '../../check/report';
import { nowMs } from '../meter/clock';

/** One check's clock, and what the checker has said and done by it. */
export class Timeline {
  readonly steps: Moment[] = [];
  readonly marks: Moment[] = [];
  /** What befell the worker or the provider. It belongs in the story of any mail that it overlaps. */
  readonly incidents: Moment[] = [];
  private readonly startedAtMs = nowMs();

  constructor(private readonly onStep: (step: Moment) => void) {}

  get elapsedMs(): number {
    return Math.round(nowMs() - this.startedAtMs);
  }

  step(text: string): void {
    const step = { atMs: this.elapsedMs, text };
    this.steps.push(step);
    this.onStep(step);
  }

  /** @param label a word or two, if the page's picture should mark it */
  incident(text: string, label?: string): void {
    const atMs = this.elapsedMs;
    this.incidents.push({ atMs, text });
    if (label) this.marks.push({ atMs, text: label });
  }
}

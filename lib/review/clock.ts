import type { ProgressEvent } from './events';

const DAY_MS = 86_400_000;

type Times = Pick<ProgressEvent, 'atMs' | 'clockMs'>;

/** What the device's clock showed. Unlike `atMs`, it owes nothing to any other event. */
export function clockMsOf({ atMs, clockMs }: Times): number {
  return clockMs ?? atMs;
}

/** Two devices may differ by a time zone. Past a day, the event's real time is unknown. */
export function isFromFuture(event: Times, nowMs: number): boolean {
  return clockMsOf(event) > nowMs + DAY_MS;
}

/** Oldest first. Events from the future count as oldest, or they would stay the latest until then. */
export function inClockOrder<Event extends Times>(events: Event[], nowMs = Infinity): Event[] {
  const timeOf = (event: Event): number => (isFromFuture(event, nowMs) ? 0 : clockMsOf(event));
  return [...events].sort((a, b) => timeOf(a) - timeOf(b));
}

import { sort } from 'd3-array';
import { findOvertaken } from '../overtaken';

export interface PlacedEvent {
  partition: number;
  /** How long its worker takes over it. */
  duration: number;
}

/** When each event is done, if all are sent at once and each partition has one worker. */
export function finishTimes(events: PlacedEvent[]): number[] {
  const busyUntil: number[] = [];
  return events.map(
    ({ partition, duration }) => (busyUntil[partition] = (busyUntil[partition] ?? 0) + duration),
  );
}

/** The events, by index, that finish after one of their own domain which was sent later. */
export function lateEvents(times: number[], domainOf: (index: number) => unknown): number[] {
  const order = sort(times.keys(), (index) => times[index]);
  const isLate = findOvertaken(order, domainOf);
  return order.filter((_, place) => isLate[place]);
}

import type { FaultContext, RunningFault } from './fault';

interface BookingEvent {
  version: number;
  status: 'booked' | 'cancelled';
}

const CREATE: BookingEvent = { version: 1, status: 'booked' };
const CANCEL: BookingEvent = { version: 2, status: 'cancelled' };

/** Each booking is created and then cancelled. Broken, the cancellation takes the high lane. */
export async function startKeyInBoth(context: FaultContext): Promise<RunningFault> {
  await context.startWorker('urgent');
  await context.startWorker('bulk');
  let bookingCount = 0;

  function probe(createdAtMs: number): void {
    const key = `booking-${++bookingCount}`;
    const checksVersions = context.stage() === 'fixed';
    let stored: BookingEvent | undefined;
    let handledCount = 0;

    // #region apply
    function apply(event: BookingEvent): void {
      const isStale = stored && stored.version > event.version;
      if (checksVersions && isStale) return;
      stored = event;
    }
    // #endregion

    const handle = (event: BookingEvent) => (): void => {
      apply(event);
      if (++handledCount === 1) tracked.overtook = event === CANCEL;
      else tracked.isRight = stored === CANCEL;
    };
    const { urgent, bulk } = context.lanes;
    context.sendBulk(createdAtMs, { topic: bulk.topic, key }, handle(CREATE));
    const { topic } = context.stage() === 'healthy' ? bulk : urgent;
    const tracked = context.probes.send(createdAtMs, { topic, key }, handle(CANCEL));
  }

  return { probe };
}

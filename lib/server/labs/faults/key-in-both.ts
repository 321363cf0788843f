import { startLaneWorker, type FaultRig, type RunningFault } from './fault';

interface BookingEvent {
  version: number;
  status: 'booked' | 'cancelled';
}

const CREATE: BookingEvent = { version: 1, status: 'booked' };
const CANCEL: BookingEvent = { version: 2, status: 'cancelled' };

/** Each booking is created and then cancelled. Broken, the cancellation takes the high lane. */
export async function startKeyInBoth(rig: FaultRig): Promise<RunningFault> {
  await startLaneWorker(rig, 'urgent');
  await startLaneWorker(rig, 'bulk');
  let bookingCount = 0;

  function probe(createdAtMs: number): void {
    const key = `booking-${++bookingCount}`;
    const checksVersions = rig.stage() === 'fixed';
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
    rig.outbox.add({ kind: 'bulk', lane: 'bulk', createdAtMs, key }, handle(CREATE));
    const lane = rig.stage() === 'healthy' ? 'bulk' : 'urgent';
    const tracked = rig.outbox.addProbe({ lane, createdAtMs, key }, handle(CANCEL));
  }

  return { probe };
}

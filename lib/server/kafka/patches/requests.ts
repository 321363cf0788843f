import { prototypeOf } from './modules';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

/**
 * Each connection re-arms a 1 ms timer for ever, even with no request pending, so idle ones cost CPU.
 */
export function stopIdleTimers(): void {
  const prototype = prototypeOf<RequestQueue>(
    'kafkajs/src/network/requestQueue',
    'scheduleCheckPendingRequests',
  );
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function (): void {
    if (this.pending.length > 0) schedule.call(this);
  };
}

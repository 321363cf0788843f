import { createRequire } from 'node:module';
import type { Offsets } from 'kafkajs';

// These reach into KafkaJS 2.2.4, which is why package.json pins that version.

/** A consumer's membership of its group. It still works while the consumer is stopping. */
export interface Membership {
  groupId: string;
  heartbeat(options: { interval: number }): Promise<void>;
  commitOffsets(offsets: Offsets): Promise<void>;
  joinAndSync: (this: Membership) => Promise<void>;
  leave: (this: Membership) => Promise<void>;
}

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

function prototypeOf<Instance>(path: string): Instance {
  return (createRequire(import.meta.url)(`kafkajs/src/${path}`) as { prototype: Instance })
    .prototype;
}

/**
 * By group id, what to await before a consumer joins or leaves. Other clients have a callback for
 * revoked partitions. Without one, each deploy would repeat the calls that were open.
 */
export const beforeRevoking = new Map<string, (membership: Membership) => Promise<void>>();

const membership = prototypeOf<Membership>('consumer/consumerGroup');
for (const step of ['joinAndSync', 'leave'] as const) {
  const original = membership[step];
  membership[step] = async function (): Promise<void> {
    await beforeRevoking.get(this.groupId)?.(this);
    return original.call(this);
  };
}

// An idle connection sets a negative timer over and over, which costs CPU and makes Node 24 warn.
const requestQueue = prototypeOf<RequestQueue>('network/requestQueue');
const schedule = requestQueue.scheduleCheckPendingRequests;
requestQueue.scheduleCheckPendingRequests = function (): void {
  if (this.pending.length > 0) schedule.call(this);
};

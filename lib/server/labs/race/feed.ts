import { setTimeout as delay } from 'node:timers/promises';
import { bisector, group } from 'd3-array';
import type { ICustomPartitioner, Producer } from 'kafkajs';
import type { RaceDesign } from '../../../lab/race/design';
import { kafkajs } from '../../kafka/patches';
import { nowMs } from '../../workload/clock';
import { CLIENT_IDS, encodeMail } from '../../workload/encode-mail';
import type { Arrival } from './arrivals';

/** A fetch returns whole producer batches, so larger ones would override a design's fetch size. */
const MAX_RECORDS_PER_SEND = 100;

const arrivedBy = bisector((arrival: Arrival) => arrival.atMs);

/** One producer serves every design, and each topic keeps its own design's partitioner. */
export function partitionerFor(designs: RaceDesign[]): ICustomPartitioner {
  return () => {
    const standard = kafkajs.Partitioners.DefaultPartitioner();
    const byTopic = new Map(
      designs.flatMap(({ queues, createPartitioner }) =>
        queues.map(({ topic }) => [topic, createPartitioner?.()] as const),
      ),
    );
    return (args) => (byTopic.get(args.topic) ?? standard)(args);
  };
}

interface Feed {
  producer: Producer;
  designs: RaceDesign[];
  arrivals: Arrival[];
  signal: AbortSignal;
}

/**
 * Writes each mail to every design in one request, so that none gets a head start, and one request
 * at a time, so that the logs keep the order of arrival. Waits run from the planned time.
 */
export async function feed(
  { producer, designs, arrivals, signal }: Feed,
  [first, end]: [number, number],
  startedAtMs: number,
): Promise<void> {
  for (let next = first; next < end;) {
    const untilDueMs = startedAtMs + (arrivals[next]?.atMs ?? 0) - nowMs();
    if (untilDueMs > 0) await delay(Math.ceil(untilDueMs), undefined, { signal });
    signal.throwIfAborted();
    const dueCount = arrivedBy.right(arrivals, nowMs() - startedAtMs);
    const due = arrivals.slice(next, Math.min(end, dueCount, next + MAX_RECORDS_PER_SEND));
    const records = due.flatMap(({ kind, user, atMs }, index) => {
      const mail = { clientId: CLIENT_IDS[kind], sequence: next + index };
      const value = encodeMail({ ...mail, createdAtMs: Math.floor(startedAtMs + atMs) });
      return designs.map((design) => ({ ...design.route(kind, user), value }));
    });
    const topicMessages = [...group(records, ({ topic }) => topic)].map(([topic, messages]) => ({
      topic,
      messages,
    }));
    if (due.length > 0) await producer.sendBatch({ topicMessages });
    next += due.length;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { EachBatchPayload } from 'kafkajs';
import type { Handler } from './handler.js';
import { createKafka } from './kafka.js';
import { beforeRevoking, type Membership } from './kafkajs-fixes.js';
import { log, messageOf } from './log.js';
import { readMail } from './mail.js';
import { LaneMetrics } from './metrics.js';
import type { Quota } from './quota.js';
import { Senders } from './senders.js';
import type { Lane, Settings } from './settings.js';

/** A killed copy holds its partitions for this long. By default a broker allows no less. */
const SESSION_MS = 6_000;
const HEARTBEAT_MS = 1_000;
const COMMIT_EVERY_MS = 1_000;
const RESTART_MS = 2_000;

/** One consumer, from its start until it fails or is stopped. */
class Reader {
  private membership: Membership | undefined;
  private committed = new Map<number, number>();

  constructor(
    private readonly lane: Lane,
    private readonly senders: Senders,
    private readonly metrics: LaneMetrics,
  ) {}

  async read(settings: Settings, quota: Quota, stopping: AbortSignal): Promise<void> {
    const { topic, group, kind, isRetry } = this.lane;
    const admin = createKafka(settings).admin();
    const consumer = createKafka(settings).consumer({
      groupId: group,
      allowAutoTopicCreation: false,
      sessionTimeout: SESSION_MS,
      heartbeatInterval: HEARTBEAT_MS,
      // A rebalance has to wait for the open calls.
      rebalanceTimeout: Math.max(60_000, 3 * settings.callTimeoutMs),
      maxWaitTimeInMs: 500,
      // All lanes share one event loop, which a large fetch would hold up as it is decoded.
      maxBytesPerPartition: 65_536,
      retry: { restartOnFailure: () => Promise.resolve(false) },
    });
    const failing = new AbortController();
    const takeShare = async (ownedCount: number): Promise<void> => {
      const { topics } = await admin.fetchTopicMetadata({ topics: [topic] });
      quota.own(kind, ownedCount, topics[0]?.partitions.length ?? 1);
    };
    consumer.on(consumer.events.CRASH, ({ payload }) => failing.abort(payload.error));
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      const ownedCount = payload.memberAssignment[topic]?.length ?? 0;
      this.metrics.own(ownedCount);
      if (!isRetry) takeShare(ownedCount).catch((error: unknown) => failing.abort(error));
    });
    beforeRevoking.set(group, (membership) => this.letGo(membership));

    try {
      await Promise.all([consumer.connect(), admin.connect()]);
      await consumer.subscribe({ topic, fromBeginning: true });
      await consumer.run({
        autoCommit: false,
        eachBatchAutoResolve: false,
        eachBatch: (payload) => this.take(payload),
      });
      while (!stopping.aborted) {
        failing.signal.throwIfAborted();
        await this.commit(this.senders.commitPoints());
        await sleep(COMMIT_EVERY_MS);
      }
    } finally {
      await Promise.all([consumer.disconnect(), admin.disconnect()]);
    }
  }

  private async take(payload: EachBatchPayload): Promise<void> {
    const { lane, senders } = this;
    for (const message of payload.batch.messages) {
      await payload.heartbeat();
      while (!senders.hasRoom && payload.isRunning()) {
        await senders.waitForChange(HEARTBEAT_MS / 2);
        await payload.heartbeat();
      }
      if (!payload.isRunning()) return;
      const mail = readMail(lane, payload.batch.partition, message);
      if (lane.isRetry && mail.kind !== lane.kind) senders.pass(mail);
      else senders.add(mail);
      // This moves the next fetch on. It commits nothing.
      payload.resolveOffset(message.offset);
    }
  }

  /** Finishes and commits the open calls, so that the partitions' next owner repeats none. */
  private async letGo(membership: Membership): Promise<void> {
    this.membership = membership;
    // During a rebalance each heartbeat is refused, and keeps the session alive all the same.
    const beat = (): void => void membership.heartbeat({ interval: 0 }).catch(() => undefined);
    const beating = setInterval(beat, HEARTBEAT_MS);
    await this.commit(await this.senders.drain());
    clearInterval(beating);
    this.metrics.own(0);
  }

  private async commit(points: Map<number, number>): Promise<void> {
    if (points.size === 0 || isDeepStrictEqual(points, this.committed)) return;
    const { name, topic } = this.lane;
    const partitions = [...points].map(([partition, at]) => ({ partition, offset: String(at) }));
    try {
      await this.membership?.commitOffsets({ topics: [{ topic, partitions }] });
      this.committed = points;
    } catch (error) {
      log(`The ${name} lane could not commit: ${messageOf(error)}`);
    }
  }
}

/** Reads a lane until the worker stops. A lane that fails starts again, and the others go on. */
export async function runLane(
  lane: Lane,
  settings: Settings,
  handler: Handler,
  quota: Quota,
  stopping: AbortSignal,
): Promise<void> {
  const metrics = new LaneMetrics(lane.name, () => senders.oldestAgeSeconds);
  const senders: Senders = new Senders(lane.sendsAtOnce, async (mail, mustMakeWay) => {
    const outcome = await handler.handle(lane, mail, mustMakeWay);
    metrics.count(outcome);
    return outcome;
  });
  while (!stopping.aborted) {
    try {
      await new Reader(lane, senders, metrics).read(settings, quota, stopping);
    } catch (error) {
      log(`The ${lane.name} lane, on ${lane.topic}, will start again: ${messageOf(error)}`);
      await senders.drain();
      metrics.own(0);
      await sleep(RESTART_MS);
    }
  }
}

import type { ReplicationAction } from '../../../lab/replication/schema';
import {
  POLICIES,
  POLICY_IDS,
  type REPLICATION_TASKS,
  type ReplicationState,
} from '../../../lab/replication/state';
import { describeTopicsCommand } from '../../broker/check-commands';
import { prepareCluster } from '../../broker/cluster';
import { Refusal } from '../../errors';
import { createAdmin } from '../../kafka/clients';
import { untilItWorks } from '../../kafka/until';
import type { LabContext, LiveLab } from '../../runs/lab';
import { TopicProbe } from './topic-probe';

const READY_DEADLINE_MS = 30_000;

async function createTopics(
  address: string,
  probes: TopicProbe[],
  signal: AbortSignal,
): Promise<void> {
  const admin = createAdmin({ brokers: [address] });
  const topics = probes.map(({ id, topic }) => ({
    topic,
    replicaAssignment: [{ partition: 0, replicas: POLICIES[id].replicas }],
    configEntries: [{ name: 'min.insync.replicas', value: String(POLICIES[id].minInSync) }],
  }));
  try {
    await admin.connect();
    await admin.createTopics({ topics, waitForLeaders: false });
    for (const { topic } of topics) {
      await untilItWorks(() => admin.fetchTopicOffsets(topic), {
        withinMs: READY_DEADLINE_MS,
        signal,
      });
    }
  } finally {
    await admin.disconnect();
  }
}

/** A cluster of the run's own, whose brokers the reader stops, kills and starts under load. */
export async function startReplicationLab({
  scope,
  report,
}: LabContext<(typeof REPLICATION_TASKS)[number]>): Promise<
  LiveLab<ReplicationState, ReplicationAction>
> {
  report.step('Starting a controller and three brokers, which takes about ten seconds');
  const { distribution } = scope.ownBroker();
  const { brokers } = await scope.own(() => prepareCluster(distribution));
  await Promise.all(brokers.map((broker) => broker.start()));
  scope.signal.throwIfAborted();

  const liveAddresses = (): string[] =>
    brokers.filter(({ status }) => status === 'up').map(({ address }) => address);
  const probes = POLICY_IDS.map((id) => new TopicProbe(id, `${scope.prefix}.${id}`, liveAddresses));
  report.step('Creating topics');
  await createTopics(liveAddresses()[0] ?? '', probes, scope.signal);

  /** The loss of the `acks-all` topic's leader, until a write begun after it is acknowledged. */
  let failover: {
    how: 'stop' | 'kill';
    atMs: number;
    endedAtMs: number;
    hadQuorum: boolean;
  } | null = null;
  let hasBeenDisturbed = false;
  const [safeProbe] = probes;
  for (const probe of probes) {
    probe.start(scope, (begunAtMs) => {
      if (probe !== safeProbe || !failover || begunAtMs < failover.endedAtMs) return;
      if (failover.hadQuorum) report.taskDone('failed-over');
      if (failover.how === 'kill') {
        const caveat = failover.hadQuorum ? undefined : 'a second broker was down';
        report.measuredOnce('pause-after-kill', {
          value: Math.round(performance.now() - failover.atMs),
          caveat,
        });
      }
      failover = null;
    });
  }

  function act({ type, broker: id }: ReplicationAction): void {
    const broker = brokers.find((candidate) => candidate.id === id);
    if (!broker || (type === 'start') !== (broker.status === 'down')) {
      throw new Refusal(409, `Broker ${id} is ${broker?.status}.`);
    }
    if (type === 'start') return scope.background(() => broker.start());

    hasBeenDisturbed = true;
    const hadQuorum = brokers.every((other) => other === broker || other.status === 'up');
    if (failover) failover.hadQuorum &&= hadQuorum;
    const isLeader = safeProbe?.replicas?.leader === id;
    const loss = { how: type, atMs: performance.now(), endedAtMs: Infinity, hadQuorum };
    if (isLeader) failover = loss;
    scope.background(async () => {
      await broker.end(type);
      loss.endedAtMs = performance.now();
    });
  }

  function sample(): ReplicationState {
    const topics = probes.map((probe) => probe.sample());
    const [safe, , single] = topics;
    const isHealthy = topics.every(
      ({ id, replicas, recentWrites }) =>
        replicas?.inSync.length === POLICIES[id].replicas.length &&
        recentWrites.at(-1) === 'acknowledged',
    );
    if (safe?.recentWrites.at(-1) === 'refused') report.taskDone('refused');
    if (brokers[0]?.status === 'down' && !single?.replicas) report.taskDone('went-dark');
    if (hasBeenDisturbed && isHealthy && liveAddresses().length === brokers.length)
      report.taskDone('recovered');
    return { brokers: brokers.map(({ id, address, status }) => ({ id, address, status })), topics };
  }

  return { act, sample, checks: [describeTopicsCommand(distribution, liveAddresses())] };
}

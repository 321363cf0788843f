import {
  ALLOWED_WHEN,
  POLICIES,
  POLICY_IDS,
  type ReplicationState,
} from '../../../lab/replication/state';
import type { ActionOf } from '../../../lab/scenario';
import { describeTopicsCommand } from '../../broker/check-commands';
import { prepareCluster } from '../../broker/cluster';
import { Refusal } from '../../errors';
import { createAdmin } from '../../kafka/clients';
import { keepPinging } from '../../kafka/failover-clients';
import { createTopics } from '../../kafka/topics';
import { untilTrue } from '../../kafka/until';
import { nowMs } from '../../meter/clock';
import type { LabContext, LiveLab } from '../lab';
import { Findings } from './findings';
import { TopicProbe } from './topic-probe';

/** A cluster of the run's own, whose brokers the reader stops, kills and starts under load. */
export async function startReplicationLab(
  context: LabContext<'replication'>,
): Promise<LiveLab<'replication'>> {
  const { scope, fairness, report } = context;
  report.step('Starting a controller and three brokers, which takes about ten seconds');
  const { distribution } = scope.ownBroker();
  const { brokers, controllerAddress } = await scope.own(() => prepareCluster(distribution));
  await Promise.all(brokers.map((broker) => broker.start()));
  scope.signal.throwIfAborted();

  const liveAddresses = (): string[] =>
    brokers.filter(({ status }) => status === 'up').map(({ address }) => address);
  const probes = POLICY_IDS.map((id) => new TopicProbe(id, `${scope.prefix}.${id}`, liveAddresses));
  report.step('Creating topics');
  const admin = createAdmin({ brokers: liveAddresses() });
  const topics = probes.map(({ id, topic }) => ({
    topic,
    replicaAssignment: [{ partition: 0, replicas: POLICIES[id].replicas }],
    configEntries: [{ name: 'min.insync.replicas', value: String(POLICIES[id].minInSync) }],
  }));
  await admin.connect();
  await createTopics(admin, topics).finally(() => admin.disconnect());

  // The probes' own writes hang after a kill, so they cannot tell whether a live node has stalled.
  for (const node of [...brokers, { address: controllerAddress, status: 'up' }]) {
    const isUp = (): boolean => node.status === 'up';
    scope.background(() => keepPinging(node.address, isUp, fairness.requestTimer(), scope.signal));
  }
  const findings = new Findings(report);
  for (const probe of probes) {
    probe.start(scope, (begunAtMs) => {
      if (probe.id === 'acks-all') findings.noteAcknowledged(begunAtMs, nowMs());
    });
  }
  // A kill in the first moment must already be known for a kill of the leader.
  const haveLeaders = (): boolean => probes.every(({ replicas }) => replicas);
  await untilTrue(haveLeaders, 'A topic has no leader.', scope.signal);

  function act({ type, broker: id }: ActionOf<'replication'>): void {
    const broker = brokers.find((candidate) => candidate.id === id);
    if (!broker || !ALLOWED_WHEN[type].includes(broker.status)) {
      throw new Refusal(409, `Broker ${id} is ${broker?.status}.`);
    }
    if (type === 'start') return scope.background(() => broker.start());

    const isSudden = type === 'kill' && broker.status === 'up';
    const noteDead = isSudden ? findings.noteKill(id, nowMs()) : null;
    scope.background(async () => {
      await broker.end(type);
      noteDead?.(nowMs());
    });
  }

  function sample(): ReplicationState {
    const state = {
      brokers: brokers.map(({ id, address, status }) => ({ id, address, status })),
      topics: probes.map((probe) => probe.sample()),
    };
    findings.review(state);
    return state;
  }

  return { act, sample, checks: [describeTopicsCommand(distribution, liveAddresses())] };
}

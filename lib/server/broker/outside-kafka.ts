import { X509Certificate } from 'node:crypto';
import type { OutsideCluster } from '../config/outside-cluster';
import { SetupError } from '../errors';
import { errorTypesIn } from '../kafka/causes';
import { askController, createAdmin, whileConnected, type Connection } from '../kafka/clients';
import { diagnose } from './diagnosis';
import { Journal } from '../kafka/journal';
import { describeCluster, untilSilent } from '../kafka/readiness';
import type { Target } from '../kafka/target';
import { deleteGroups, deleteTopics } from '../kafka/topics';
import { untilItWorks } from '../kafka/until';
import type { CacheFolder } from './cache-folder';
import type { ReadyKafka, KafkaSource } from './kafka-source';
import { roundTrip } from './round-trip';

const SWEEP_EVERY_MS = 60_000;
const COORDINATOR_DEADLINE_MS = 30_000;

/** A cluster that has never had a consumer sets its coordinators up when the first one asks. */
const isCoordinatorStarting = (error: unknown): boolean =>
  errorTypesIn(error).some((type) => /COORDINATOR|LOAD_IN_PROGRESS/.test(type));

/** A certificate counts by its subject, as it does on the broker, so that a renewal keeps the journal. */
function userOf({ sasl, ssl }: Connection): string {
  if (sasl) return sasl.username;
  return typeof ssl === 'object' && ssl.cert ? new X509Certificate(ssl.cert).subject : '';
}

async function sweep(connection: Connection, journal: Journal): Promise<void> {
  const { topics, groupIds, forget } = journal.leftovers();
  if (topics.length + groupIds.length === 0) return forget();
  try {
    await whileConnected(createAdmin(connection), async (admin) => {
      await deleteTopics(admin, topics);
      await deleteGroups(admin, groupIds);
    });
    forget();
  } catch (error) {
    // Someone has joined one of our old groups. That can wait for a later sweep.
    if (!errorTypesIn(error).includes('NON_EMPTY_GROUP')) throw error;
  }
}

/** Someone else's cluster, on which the course touches only what it has made itself. */
export class OutsideKafka implements KafkaSource {
  private checking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly cluster: OutsideCluster,
    private readonly cache: CacheFolder,
  ) {}

  async start(onStep: (step: string) => void): Promise<ReadyKafka> {
    const { connection } = this.cluster;
    const broker = connection.brokers.join();
    const loss = new AbortController();
    onStep(`Checking the cluster at ${broker}`);
    const target = await (this.checking = this.check(loss.signal));

    // A failed sweep keeps its entries, and the next one tries again.
    const sweeper = setInterval(
      () => void sweep(connection, target.journal).catch(() => undefined),
      SWEEP_EVERY_MS,
    );
    const ended = untilSilent(connection, loss.signal).then(() => {
      clearInterval(sweeper);
      loss.abort();
      return 'Kafka stopped answering';
    });
    // KafkaJS cannot ask a broker for its version.
    return { target, health: { kafka: 'ready', version: null, broker, isOutside: true }, ended };
  }

  /** A check that is under way has a topic to delete. */
  stop(): Promise<unknown> {
    return this.checking.catch(() => undefined);
  }

  async check(lost: AbortSignal): Promise<Target & { journal: Journal }> {
    const { connection, topicPrefix } = this.cluster;
    // A temporary folder would lose the journal just when it is needed.
    const cacheDir = await this.cache.lasting();
    try {
      const { clusterId } = await describeCluster(connection);
      const journal = new Journal(cacheDir, [clusterId, userOf(connection), topicPrefix]);
      const target = { ...this.cluster, local: null, journal, lost };
      await untilItWorks(
        async () => {
          // This throws the broker's own reason, which a consumer would hide behind a general one.
          const group = { groupId: `${topicPrefix}readiness`, coordinatorType: 0 };
          await askController(connection, 'findGroupCoordinator', group);
          // First, so that a cluster which refuses deletion is left with one test topic, not one a try.
          await sweep(connection, journal);
          await roundTrip(target);
        },
        { withinMs: COORDINATOR_DEADLINE_MS, isPassing: isCoordinatorStarting },
      );
      return target;
    } catch (error) {
      throw new SetupError(await diagnose(error, this.cluster));
    }
  }
}

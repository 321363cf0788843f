import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { createAdmin, createBareCluster, type Connection } from './clients';
import { untilItWorks } from './until';

export const BOOT_DEADLINE_MS = 90_000;
const PING_EVERY_MS = 2_000;
const PING_DEADLINE_MS = 4_000;
/** Counted, not timed, so that a laptop's sleep is not taken for the broker's silence. */
const MISSES_BEFORE_LOST = 3;

async function knock(address: string): Promise<void> {
  const { hostname, port } = new URL(`kafka://${address}`);
  const socket = connect(Number(port), hostname);
  await once(socket, 'connect');
  socket.destroy();
}

export function waitUntilListening(address: string, signal: AbortSignal): Promise<void> {
  return untilItWorks(() => knock(address), { withinMs: BOOT_DEADLINE_MS, signal });
}

/** Without retries, so that a mistake shows at once. Each seed is tried, as KafkaJS would not. */
export function describeCluster(
  connection: Connection,
): Promise<{ clusterId: string; addresses: string[] }> {
  return Promise.any(
    connection.brokers.map(async (seed) => {
      const admin = createAdmin({ ...connection, brokers: [seed] }, 0);
      try {
        await admin.connect();
        const { clusterId, brokers } = await admin.describeCluster();
        return { clusterId, addresses: brokers.map(({ host, port }) => `${host}:${port}`) };
      } finally {
        await admin.disconnect();
      }
    }),
  );
}

/** Throws the broker's own reason, which a consumer would hide behind "Failed to find group coordinator". */
export async function findCoordinator(connection: Connection, groupId: string): Promise<void> {
  const cluster = createBareCluster(connection);
  try {
    await cluster.connect();
    await cluster.refreshMetadata();
    // KafkaJS's types leave this request out.
    const broker = (await cluster.findControllerBroker()) as unknown as {
      findGroupCoordinator(request: object): Promise<unknown>;
    };
    await broker.findGroupCoordinator({ groupId, coordinatorType: 0 });
  } finally {
    await cluster.disconnect();
  }
}

/** A broker opens its port early, but answers only once the controller has let it in. */
export async function waitUntilAnswering(address: string, signal: AbortSignal): Promise<void> {
  await waitUntilListening(address, signal);
  await untilItWorks(
    async () => {
      const { addresses } = await describeCluster({ brokers: [address] });
      if (!addresses.includes(address)) throw new Error('It has not joined.');
    },
    { withinMs: BOOT_DEADLINE_MS, signal },
  );
}

/** Resolves once Kafka has stopped answering, or `signal` aborts. A frozen broker keeps its port open. */
export async function untilSilent(connection: Connection, signal: AbortSignal): Promise<void> {
  for (let misses = 0; misses < MISSES_BEFORE_LOST && !signal.aborted;) {
    await delay(PING_EVERY_MS);
    const ping = describeCluster(connection).then(
      () => true,
      () => false,
    );
    misses = (await Promise.race([ping, delay(PING_DEADLINE_MS, false)])) ? 0 : misses + 1;
  }
}

import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { Admin } from 'kafkajs';
import { createAdmin, whileConnected, type Connection } from './clients';
import { untilItWorks } from './until';

export const BOOT_DEADLINE_MS = 90_000;
const PING_EVERY_MS = 2_000;
const PING_DEADLINE_MS = 4_000;
/** Counted, not timed, so that a laptop's sleep is not taken for the broker's silence. */
const MISSES_BEFORE_LOST = 3;

async function connectOnce(address: string): Promise<void> {
  const { hostname, port } = new URL(`kafka://${address}`);
  const socket = connect(Number(port), hostname);
  await once(socket, 'connect');
  socket.destroy();
}

export function waitUntilListening(address: string, signal: AbortSignal): Promise<void> {
  return untilItWorks(() => connectOnce(address), { withinMs: BOOT_DEADLINE_MS, signal });
}

/** Without retries, so that a mistake shows at once. Each seed is tried, as KafkaJS would not. */
export function describeCluster(connection: Connection): ReturnType<Admin['describeCluster']> {
  const admins = connection.brokers.map((seed) =>
    createAdmin({ ...connection, brokers: [seed] }, 0),
  );
  return Promise.any(admins.map((admin) => whileConnected(admin, () => admin.describeCluster())));
}

/** A broker opens its port early, but answers only once the controller has let it in. */
export async function waitUntilAnswering(address: string, signal: AbortSignal): Promise<void> {
  await waitUntilListening(address, signal);
  async function requireJoined(): Promise<void> {
    const { brokers } = await describeCluster({ brokers: [address] });
    if (!brokers.some(({ host, port }) => `${host}:${port}` === address))
      throw new Error('It has not joined.');
  }
  await untilItWorks(requireJoined, { withinMs: BOOT_DEADLINE_MS, signal });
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

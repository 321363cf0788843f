import { EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import { createAdmin, createProducer } from './clients';
import { Member } from './member';
import { createTopics, deleteGroups } from './topics';
import { untilItWorks } from './until';

const PROBE_NAME = 'kafka-lanes-readiness';
const BOOT_DEADLINE_MS = 90_000;
const READ_DEADLINE_MS = 10_000;

async function knock(address: string): Promise<void> {
  const { hostname, port } = new URL(`kafka://${address}`);
  const socket = connect(Number(port), hostname);
  await once(socket, 'connect');
  socket.destroy();
}

async function roundTrip(address: string): Promise<void> {
  const admin = createAdmin(address);
  const producer = createProducer(address);
  const outcome = new EventEmitter();
  const member = new Member(address, { groupId: PROBE_NAME }, (error) =>
    outcome.emit('done', error),
  );
  try {
    await admin.connect();
    await createTopics(admin, [{ topic: PROBE_NAME, partitions: 1 }]);
    await producer.connect();
    await producer.send({ topic: PROBE_NAME, messages: [{ value: 'ready?' }] });
    await member.consumer.connect();
    await member.consumer.subscribe({ topic: PROBE_NAME, fromBeginning: true });
    const [[crash]] = await Promise.all([
      once(outcome, 'done', { signal: AbortSignal.timeout(READ_DEADLINE_MS) }) as Promise<[Error?]>,
      member.consumer.run({ eachMessage: () => Promise.resolve(void outcome.emit('done')) }),
    ]);
    // About one first join in three fails, because the group coordinator is still loading.
    if (crash) throw crash;
    await member.stop();
    await deleteGroups(admin, [PROBE_NAME]);
    await admin.deleteTopics({ topics: [PROBE_NAME] });
  } finally {
    await Promise.allSettled([member.stop(), producer.disconnect(), admin.disconnect()]);
  }
}

/** A broker opens its port early, but answers only once the controller has let it in. */
export async function waitUntilAnswering(address: string, signal: AbortSignal): Promise<void> {
  await untilItWorks(() => knock(address), { withinMs: BOOT_DEADLINE_MS, signal });
  await untilItWorks(
    async () => {
      const admin = createAdmin(address, 0);
      try {
        await admin.connect();
        const { brokers } = await admin.describeCluster();
        if (!brokers.some(({ host, port }) => `${host}:${port}` === address))
          throw new Error('It has not joined.');
      } finally {
        await admin.disconnect();
      }
    },
    { withinMs: BOOT_DEADLINE_MS, signal },
  );
}

/** An open port is not enough: ready means that a group has read back a record. */
export async function waitUntilServing(address: string, signal: AbortSignal): Promise<void> {
  await untilItWorks(() => knock(address), { withinMs: BOOT_DEADLINE_MS, signal });
  await untilItWorks(() => roundTrip(address), { withinMs: BOOT_DEADLINE_MS, signal });
}

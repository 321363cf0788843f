import { cp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { KEEPS_TRYING, messageOf, SetupError } from '../errors';
import { BOOT_DEADLINE_MS, waitUntilListening } from '../kafka/readiness';
import type { Distribution, Target } from '../kafka/target';
import { untilItWorks } from '../kafka/until';
import { createOwnedFolder } from '../process/owned-folders';
import type { Exit, SupervisedProcess } from '../process/supervised';
import { tellsOfFullDisk } from './disk';
import { blankDataDir, spawnKafka } from './distribution';
import { brokerProperties } from './properties';
import { roundTrip } from './round-trip';

export interface Broker extends SupervisedProcess {
  address: string;
  target: Target;
}

function describeExit({ code, output }: Exit): string {
  const lines = output.split('\n');
  const firstError =
    lines.find(tellsOfFullDisk) ?? lines.find((line) => /ERROR|Error|Exception/.test(line));
  return firstError?.slice(0, 400) ?? `exit code ${code}`;
}

/** Starts a broker on free ports with a fresh data folder, which is removed when it ends. */
export async function launchBroker(distribution: Distribution): Promise<Broker> {
  const { homeDir } = distribution;
  const scratchDir = await createOwnedFolder(tmpdir(), 'kafka-lanes-broker');
  const place = {
    dataDir: join(scratchDir, 'data'),
    brokerPort: await getPort({ host: '127.0.0.1' }),
    controllerPort: await getPort({ host: '127.0.0.1' }),
  };
  const file = join(scratchDir, 'server.properties');
  try {
    await cp(blankDataDir(homeDir), place.dataDir, { recursive: true });
    await writeFile(file, brokerProperties(place));
  } catch (error) {
    await rm(scratchDir, { recursive: true, force: true });
    throw error;
  }
  const process = spawnKafka(distribution, ['kafka.Kafka', file], scratchDir);
  const address = `127.0.0.1:${place.brokerPort}`;
  const exit = new AbortController();
  void process.exited.then(() => exit.abort());
  const target = {
    connection: { brokers: [address] },
    topicPrefix: 'lanes-',
    replicationFactor: 1,
    local: { dataDir: place.dataDir, distribution },
    journal: null,
    lost: exit.signal,
  };
  return { ...process, address, target };
}

export async function waitUntilReady(broker: Broker): Promise<void> {
  const { address, target } = broker;
  try {
    await waitUntilListening(address, target.lost);
    await untilItWorks(() => roundTrip(target), {
      withinMs: BOOT_DEADLINE_MS,
      signal: target.lost,
    });
  } catch (error) {
    const isLate = !target.lost.aborted;
    const ending = await broker.kill();
    const cause = isLate ? `it did not answer in time (${messageOf(error)})` : describeExit(ending);
    throw new SetupError(
      {
        reason: `Kafka did not start: ${cause}`,
        remedy: 'Check that the machine has memory and disk to spare.',
      },
      KEEPS_TRYING,
    );
  }
}

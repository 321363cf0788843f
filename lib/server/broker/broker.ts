import { cp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { messageOf, SetupError } from '../errors';
import { waitUntilServing } from '../kafka/readiness';
import { createOwnedFolder } from '../process/owned-folders';
import { spawnSupervised, type Exit, type SupervisedProcess } from '../process/supervised';
import { blankDataDir, javaArgs, type Distribution } from './distribution';
import { brokerProperties } from './properties';

export interface Broker extends SupervisedProcess {
  address: string;
  dataDir: string;
  distribution: Distribution;
}

function describeExit({ code, output }: Exit): string {
  const firstError = /^.*(?:ERROR|Error|Exception).*$/m.exec(output)?.[0];
  return firstError?.slice(0, 400) ?? `exit code ${code}`;
}

/** Starts a broker on free ports with a fresh data folder, which is removed when it ends. */
export async function launchBroker(distribution: Distribution): Promise<Broker> {
  const { java, homeDir } = distribution;
  const scratchDir = await createOwnedFolder(tmpdir(), 'kafka-lanes-broker');
  const place = {
    dataDir: join(scratchDir, 'data'),
    brokerPort: await getPort({ host: '127.0.0.1' }),
    controllerPort: await getPort({ host: '127.0.0.1' }),
  };
  const file = join(scratchDir, 'server.properties');
  await cp(blankDataDir(homeDir), place.dataDir, { recursive: true });
  await writeFile(file, brokerProperties(place));
  return {
    ...spawnSupervised(java, javaArgs(homeDir, 'kafka.Kafka', [file]), scratchDir),
    address: `127.0.0.1:${place.brokerPort}`,
    dataDir: place.dataDir,
    distribution,
  };
}

export async function waitUntilReady(broker: Broker): Promise<void> {
  const exit = new AbortController();
  void broker.exited.then(() => exit.abort());
  try {
    await waitUntilServing(broker.address, exit.signal);
  } catch (error) {
    const isLate = !exit.signal.aborted;
    const ending = await broker.kill();
    const cause = isLate ? `it did not answer in time (${messageOf(error)})` : describeExit(ending);
    throw new SetupError({
      reason: `Kafka did not start: ${cause}`,
      remedy: `Start the course again. If that fails too, delete ${broker.distribution.homeDir} first.`,
    });
  }
}

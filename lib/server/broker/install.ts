import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { KEEPS_TRYING, SetupError } from '../errors';
import { createOwnedFolder } from '../process/owned-folders';
import { spawnSupervised } from '../process/supervised';
import type { CacheFolder } from './cache-folder';
import { DiskFull, MB_TO_DOWNLOAD, requireRoom, tellsOfFullDisk } from './disk';
import type { Distribution } from '../kafka/target';
import { blankDataDir, compilerJar, homeDirIn, KAFKA_VERSION, spawnKafka } from './distribution';
import pom from './pom.xml';
import { findJava, requireMaven } from './prerequisites';
import { brokerProperties } from './properties';

async function download(homeDir: string): Promise<void> {
  const pomFile = join(homeDir, 'pom.xml');
  await writeFile(pomFile, pom);
  const { code, output } = await spawnSupervised(
    'mvn',
    [
      '--batch-mode',
      '--quiet',
      '--strict-checksums',
      // Otherwise Maven remembers a failed download for a day.
      '--update-snapshots',
      `--file=${pomFile}`,
      `-Dkafka.version=${KAFKA_VERSION}`,
      '-DincludeScope=runtime',
      '-DoutputDirectory=libs',
      'org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies',
      'org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy',
    ],
    homeDir,
  ).exited;
  if (code === 0) return;
  if (tellsOfFullDisk(output))
    throw new DiskFull('download', 'Maven could not write to ~/.m2 or to the cache folder.');
  const cause = /\[ERROR\] (.+)/.exec(stripVTControlCharacters(output))?.[1] ?? `exit code ${code}`;
  const reason = `Maven could not download Kafka: ${cause.slice(0, 400)}`;
  const remedy = 'Check the network, and any proxy in ~/.m2/settings.xml.';
  throw new SetupError({ reason, remedy }, KEEPS_TRYING);
}

/** Also mends the blank data folder, for which it needs no network. */
export async function formatBlankData({ java, homeDir }: Distribution): Promise<void> {
  await rm(blankDataDir(homeDir), { recursive: true, force: true });
  const file = join(homeDir, 'format.properties');
  // Formatting opens no port and records none.
  const settings = { dataDir: blankDataDir(homeDir), brokerPort: 1, controllerPort: 2 };
  await writeFile(file, brokerProperties(settings));
  const clusterId = `--cluster-id=${randomBytes(16).toString('base64url')}`;
  const command = ['kafka.tools.StorageTool', 'format', clusterId, '-c', file];
  const { code, output } = await spawnKafka({ java, homeDir }, command).exited;
  if (code !== 0) throw new Error(`Kafka could not format its data folder: ${output.trim()}`);
}

/** Also mends everything. The old files go only once the new ones are whole. */
export async function install(java: string, cache: CacheFolder): Promise<void> {
  const cacheDir = await cache.writable();
  const homeDir = homeDirIn(cacheDir);
  const hasOldFiles = existsSync(homeDir);
  // Renamed only when whole, so an interrupted download is never taken for an install.
  const draftDir = await createOwnedFolder(cacheDir, 'kafka-download');
  try {
    await download(draftDir);
    await formatBlankData({ java, homeDir: draftDir });
    if (hasOldFiles) await rm(homeDir, { recursive: true, force: true });
    await rename(draftDir, homeDir).catch((error: unknown) => {
      const anotherCopyFinishedFirst = existsSync(homeDir);
      if (!anotherCopyFinishedFirst) throw error;
    });
  } finally {
    await rm(draftDir, { recursive: true, force: true });
  }
}

export async function ensureInstalled(
  cache: CacheFolder,
  onStep: (step: string) => void,
): Promise<Distribution> {
  const java = await findJava();
  const found = { java, homeDir: homeDirIn(cache.dir) };
  if (existsSync(compilerJar(found.homeDir))) return found;
  try {
    await requireMaven();
    await requireRoom('download', await cache.writable(), MB_TO_DOWNLOAD);
    onStep(`Downloading Apache Kafka ${KAFKA_VERSION} with Maven (about 50 MB, once)`);
    await install(java, cache);
  } catch (error) {
    // Only the labs with a Java worker need the compiler, and they say so themselves.
    if (existsSync(found.homeDir)) return found;
    throw error;
  }
  return { java, homeDir: homeDirIn(cache.dir) };
}

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { messageOf, SetupError } from '../errors';
import { createOwnedFolder } from '../process/owned-folders';
import { spawnSupervised } from '../process/supervised';
import {
  blankDataDir,
  homeDirIn,
  javaArgs,
  KAFKA_VERSION,
  type Distribution,
} from './distribution';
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
    ],
    homeDir,
  ).exited;
  if (code === 0) return;
  const cause = /\[ERROR\] (.+)/.exec(stripVTControlCharacters(output))?.[1] ?? `exit code ${code}`;
  throw new SetupError({
    reason: `Maven could not download Kafka: ${cause.slice(0, 400)}`,
    remedy: 'Check the network, and any proxy in ~/.m2/settings.xml, then start the course again.',
  });
}

async function formatBlankData({ java, homeDir }: Distribution): Promise<void> {
  const file = join(homeDir, 'format.properties');
  // Formatting opens no port and records none.
  const place = { dataDir: blankDataDir(homeDir), brokerPort: 1, controllerPort: 2 };
  await writeFile(file, brokerProperties(place));
  const clusterId = `--cluster-id=${randomBytes(16).toString('base64url')}`;
  const args = javaArgs(homeDir, 'kafka.tools.StorageTool', ['format', clusterId, '-c', file]);
  const { code, output } = await spawnSupervised(java, args).exited;
  if (code !== 0) throw new Error(`Kafka could not format its data folder: ${output.trim()}`);
}

async function createDraftDir(cacheDir: string): Promise<string> {
  try {
    return await createOwnedFolder(cacheDir, 'kafka-download');
  } catch (error) {
    throw new SetupError({
      reason: `The cache folder cannot be written: ${messageOf(error)}`,
      remedy: 'Set KAFKA_LANES_CACHE_DIR to a folder you can write, then start the course again.',
    });
  }
}

/** Finds Kafka in the cache, or downloads it there. */
export async function ensureDistribution(
  cacheDir: string,
  onStep: (step: string) => void,
): Promise<Distribution> {
  const distribution = { java: await findJava(), homeDir: homeDirIn(cacheDir) };
  if (existsSync(distribution.homeDir)) return distribution;

  await requireMaven();
  onStep(`Downloading Apache Kafka ${KAFKA_VERSION} with Maven (about 45 MB, once)`);
  // Renamed only when whole, so an interrupted download is never taken for an install.
  const draftDir = await createDraftDir(cacheDir);
  try {
    await download(draftDir);
    await formatBlankData({ ...distribution, homeDir: draftDir });
    await rename(draftDir, distribution.homeDir).catch((error: unknown) => {
      const anotherCopyFinishedFirst = existsSync(distribution.homeDir);
      if (!anotherCopyFinishedFirst) throw error;
    });
  } finally {
    await rm(draftDir, { recursive: true, force: true });
  }
  return distribution;
}

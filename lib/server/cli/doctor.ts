import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { CacheFolder } from '../broker/cache-folder';
import { MB_TO_DOWNLOAD, MB_TO_START, requireRoom } from '../broker/disk';
import { compilerJar, homeDirIn, KAFKA_VERSION } from '../broker/distribution';
import { OutsideKafka } from '../broker/outside-kafka';
import { findJava, requireMaven } from '../broker/prerequisites';
import type { Config } from '../config/config';
import { messageOf, SetupError } from '../errors';
import { listen } from './site-server';

const MIN_NODE = '20.11';

/** Resolves with what it found, or throws what is wrong. */
type Check = () => Promise<string>;

function checksFor(config: Config): Record<string, Check> {
  const cache = new CacheFolder(config.cacheDir, (notice) => console.log(`! ${notice}`));
  const { outside } = config;
  const isInstalled = existsSync(compilerJar(homeDirIn(config.cacheDir)));
  return {
    Node() {
      const { node } = process.versions;
      if (node.localeCompare(MIN_NODE, 'en', { numeric: true }) >= 0) return Promise.resolve(node);
      throw new SetupError({
        reason: `This is Node ${node}.`,
        remedy: `Install ${MIN_NODE} or newer.`,
      });
    },
    Java: async () =>
      outside ? 'not needed for an outside cluster' : `“${await findJava()}” is new enough`,
    async Maven() {
      if (outside || isInstalled) return `not needed${outside ? '' : ', as Kafka is in the cache'}`;
      await requireMaven();
      return 'ready to download Kafka';
    },
    async Cache() {
      if (outside) return cache.lasting();
      const dir = await cache.writable();
      if (!isInstalled) await requireRoom('download', dir, MB_TO_DOWNLOAD);
      return dir;
    },
    async Port() {
      const { server, port } = await listen(config.host, config.port);
      server.close();
      return `${port} is free`;
    },
    async Cluster() {
      if (!outside) {
        await requireRoom('records', tmpdir(), MB_TO_START);
        return `the course starts its own Apache Kafka ${KAFKA_VERSION}, on free ports`;
      }
      await new OutsideKafka(outside, cache).check(new AbortController().signal);
      return `${outside.connection.brokers.join(', ')} let a test topic be made, written, read and deleted`;
    },
  };
}

/** Prints a line for each check, and returns whether all passed. */
export async function doctor(config: Config): Promise<boolean> {
  let isWell = true;
  for (const [name, check] of Object.entries(checksFor(config))) {
    try {
      console.log(`✓ ${name}: ${await check()}`);
    } catch (error) {
      const { remedy, command } = error instanceof SetupError ? error.problem : {};
      console.log([`✗ ${name}: ${messageOf(error)}`, remedy, command].filter(Boolean).join('\n  '));
      isWell = false;
    }
  }
  return isWell;
}

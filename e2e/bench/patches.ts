import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bootBareBroker } from './bare-broker';
import type { Benchmark, Figures } from './report';

/** The patches that are there for speed. The others mend what KafkaJS gets wrong. */
const PATCHES = ['acceptEncodedBatches', 'checkProgressOnceAMillisecond', 'stopIdleTimers'];

async function cpuMs(address: string, patch: string, mode: string): Promise<number> {
  const args = ['--import=tsx', join(import.meta.dirname, 'patch-round.ts'), address, patch, mode];
  return Number((await promisify(execFile)(process.execPath, args)).stdout);
}

async function measure(): Promise<Figures> {
  const broker = await bootBareBroker();
  const gains: Figures = {};
  try {
    for (const patch of PATCHES) {
      const publishedMs = await cpuMs(broker.address, patch, 'published');
      gains[patch] = publishedMs / (await cpuMs(broker.address, patch, 'patched'));
    }
  } finally {
    await broker.stop();
  }
  return gains;
}

export const benchmark: Benchmark = {
  measure,
  targets: Object.fromEntries(PATCHES.map((patch) => [patch, { atLeast: 1.1 }])),
};

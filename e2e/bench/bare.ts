import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/product';
import type { BareFigures } from './bare-lanes';

export async function measureBare(
  kafkaJs: 'published' | 'patched',
  warmUpMails: number,
  idleMails: number,
): Promise<BareFigures & { bootMs: number }> {
  const args = [
    '--import=tsx',
    ...(kafkaJs === 'patched'
      ? [`--import=${join(ROOT, 'lib/server/kafka/patches/index.ts')}`]
      : []),
    join(import.meta.dirname, 'bare-round.ts'),
    `${warmUpMails}`,
    `${idleMails}`,
  ];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return JSON.parse(stdout) as BareFigures & { bootMs: number };
}

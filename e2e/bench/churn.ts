import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import { untilItWorks } from '@/lib/server/kafka/until';
import { startLanes, writeBacklog } from '../support/lanes';
import { processTree } from '../support/processes';
import { known, type Figures } from './report';
import { withProduct } from './with-product';

const AT_A_TIME = 5;

async function churn(url: string, runCount: number): Promise<void> {
  await Promise.all(
    range(AT_A_TIME).map(async () => {
      for (let done = 0; done < runCount / AT_A_TIME; done += 1) {
        const run = await startLanes(url, { backlog: 100 });
        await writeBacklog(run);
        await run.stop();
      }
    }),
  );
}

async function footprintOf(
  pid: number,
  reportFile: string,
): Promise<{ heapMb: number; descriptors: number }> {
  rmSync(reportFile, { force: true });
  process.kill(pid, 'SIGUSR2');
  const read = (): number =>
    known(Number(/^(\d+)\n/.exec(readFileSync(reportFile, 'utf8'))?.[1]) || null);
  const heapMb = (await untilItWorks(read, { withinMs: 10_000 })) / 1e6;
  return { heapMb, descriptors: readdirSync(`/proc/${pid}/fd`).length };
}

export async function measureChurn(): Promise<Figures> {
  const dir = mkdtempSync(join(tmpdir(), 'kafka-lanes-bench-'));
  const env = {
    NODE_OPTIONS: `--import=${new URL('./heap-probe.mjs', import.meta.url).href}`,
    HEAP_REPORT_FILE: join(dir, 'heap'),
  };
  try {
    return await withProduct(async (url, pid) => {
      const labServer = known(
        processTree(pid).find(({ command }) => /lab-server/.test(command))?.pid,
      );
      await churn(url, 100);
      const early = await footprintOf(labServer, env.HEAP_REPORT_FILE);
      await churn(url, 400);
      const late = await footprintOf(labServer, env.HEAP_REPORT_FILE);
      return {
        churnGrowth: Math.max(late.heapMb / early.heapMb, late.descriptors / early.descriptors),
        heapAfter100Mb: early.heapMb,
        heapAfter500Mb: late.heapMb,
        descriptorsAfter100: early.descriptors,
        descriptorsAfter500: late.descriptors,
      };
    }, env);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

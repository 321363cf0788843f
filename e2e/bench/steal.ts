import { readFileSync } from 'node:fs';

function cpuTicks(): { stolen: number; total: number } {
  const [line = ''] = readFileSync('/proc/stat', 'utf8').split('\n');
  const ticks = line.split(/\s+/).slice(1, 9).map(Number);
  return { stolen: ticks[7] ?? NaN, total: ticks.reduce((sum, count) => sum + count) };
}

/** The share of CPU time that a virtual machine's host has withheld since this call. It lengthens every tail. */
export function watchStolenCpuPercent(): () => number {
  const before = cpuTicks();
  return () => {
    const { stolen, total } = cpuTicks();
    return (100 * (stolen - before.stolen)) / (total - before.total);
  };
}

import { nice, ticks } from 'd3-array';
import { formatCount, formatDuration, formatRoundIn } from '@/lib/lab/format';
import type { Axis } from './time-chart';

/** Logarithmic, because milliseconds and minutes must both be readable on it. */
export function waitAxis(largestMs: number): Axis {
  const decades = Math.max(5, Math.ceil(Math.log10(largestMs)));
  return {
    ticks: Array.from({ length: decades + 1 }, (_, power) => 10 ** power),
    heightOf: (ms) => Math.log10(ms) / decades,
    formatTick: (ms) => formatRoundIn('ms', ms),
    format: formatDuration,
  };
}

export function countAxis(largest: number): Axis {
  const [, top = largest] = nice(0, Math.max(largest, 5), 5);
  return {
    ticks: ticks(0, top, 5),
    heightOf: (count) => count / top,
    formatTick: formatCount,
    format: formatCount,
  };
}

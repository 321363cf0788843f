import { max, min, pairs, range, sum } from 'd3-array';
import { setTimeout as delay } from 'node:timers/promises';
import { FRAME_INTERVAL_MS } from '@/lib/lab/frame';
import type { LanesState } from '@/lib/lab/lanes/state';
import { messageOf } from '@/lib/server/errors';
import { designIn, startLanes, type LanesRun } from '../support/lanes';
import { measureBare } from './bare';
import { measureChurn } from './churn';
import { peakMemoryMb } from './memory';
import { known, type Benchmark, type Figures } from './report';
import { watchStolenCpuPercent } from './steal';
import { withProduct } from './with-product';

const LEARNERS = 30;
const QUIET_LEARNERS = 100;
const QUIET_MS = 30_000;
const SHARED = { KAFKA_LANES_PUBLIC_URL: 'http://class.example.com' };

const waitsIn = (state: LanesState, id: 'one-topic' | 'two-lanes') =>
  designIn(state, id).urgent.underBacklog;

/** Follows one backlog to its end, and then holds the run still so that its books can be closed. */
async function drain(
  run: LanesRun,
): Promise<{ state: LanesState; writtenAtMs: number; unaccounted: number }> {
  await run.act({ type: 'backlog', on: true });
  await run.until(({ backlog }) => typeof backlog?.fillMs === 'number');
  const writtenAtMs = performance.now();
  const { state: drained } = await run.until(({ backlog }) => backlog?.phase === 'drained');
  // A lost urgent mail would wait for ever, so this frame would never come.
  const { state } = await run.until(({ designs }) =>
    designs.every(
      ({ urgent }, index) =>
        urgent.sent >= known(drained.designs[index]?.urgent.written) &&
        (urgent.oldestWaitingMs ?? 0) < 1_000,
    ),
  );
  const unaccounted = sum(
    state.designs,
    ({ bulk, duplicates, failures }) => Math.abs(50_000 - bulk.sent) + duplicates + failures,
  );
  return { state, writtenAtMs, unaccounted };
}

async function measureClass(url: string, pid: number) {
  const lone = await startLanes(url);
  const lonePeakMs = known(waitsIn((await drain(lone)).state, 'one-topic')?.maxMs);
  await lone.stop();

  const stolenCpuPercent = watchStolenCpuPercent();
  const runs = await Promise.all(range(LEARNERS).map(() => startLanes(url)));
  const switchedAtMs = performance.now();
  const results = (await Promise.allSettled(runs.map(drain))).flatMap((outcome) => {
    if (outcome.status === 'fulfilled') return [outcome.value];
    console.error(`A reader did not finish. ${messageOf(outcome.reason)}`);
    return [];
  });
  const p99Of = (state: LanesState, id: 'one-topic' | 'two-lanes'): number =>
    known(waitsIn(state, id)?.p99Ms);
  return {
    learners: results.length,
    learnersWhoSawTheEffect: results.filter(
      ({ state }) => known(waitsIn(state, 'one-topic')?.maxMs) >= 0.8 * lonePeakMs,
    ).length,
    worstIsolation: known(
      min(results, ({ state }) => p99Of(state, 'one-topic') / p99Of(state, 'two-lanes')),
    ),
    lostOrDuplicated: sum(results, ({ unaccounted }) => unaccounted),
    classMemoryMb: peakMemoryMb(pid),
    lastFillMs: known(max(results, ({ writtenAtMs }) => writtenAtMs)) - switchedAtMs,
    worstTwoLanesP99Ms: known(max(results, ({ state }) => p99Of(state, 'two-lanes'))),
    lonePeakMs,
    stolenCpuPercent: stolenCpuPercent(),
  };
}

async function measureQuiet(url: string, pid: number) {
  const runs = await Promise.all(range(QUIET_LEARNERS).map(() => startLanes(url)));
  const fromMs = performance.now();
  await delay(QUIET_MS);
  const isSmooth = ({ arrivedAtMs, frames }: LanesRun): boolean => {
    const times = [fromMs, ...arrivedAtMs.filter((atMs) => atMs > fromMs), performance.now()];
    const gapsMs = pairs(times, (before, after) => after - before);
    const longCount = gapsMs.filter((gapMs) => gapMs >= 2 * FRAME_INTERVAL_MS).length;
    return frames.at(-1)?.phase === 'live' && longCount <= 0.01 * gapsMs.length;
  };
  const recentP50Ms = ({ frames }: LanesRun): number | undefined =>
    frames.at(-1)?.state?.designs[1]?.urgent.recent?.p50Ms;
  return {
    quietLearners: runs.filter(isSmooth).length,
    quietWorstP50Ms: known(max(runs, recentP50Ms)),
    quietMemoryMb: peakMemoryMb(pid),
  };
}

async function measure(): Promise<Figures> {
  const { lastFillMs, ...classFigures } = await withProduct(measureClass, SHARED);
  const quiet = await withProduct(measureQuiet, SHARED);
  const churn = await measureChurn();
  const { fillMs: bareFillMs, kcatFillMs } = await measureBare('published', 5, 5);
  return {
    ...classFigures,
    lastFillVsKcat: lastFillMs / (LEARNERS * kcatFillMs),
    kcatFillMs,
    lastFillCost: lastFillMs / bareFillMs,
    lastFillMs,
    bareFillMs,
    ...quiet,
    ...churn,
  };
}

export const benchmark: Benchmark = {
  measure,
  targets: {
    learners: { atLeast: LEARNERS, isInvariant: true },
    learnersWhoSawTheEffect: { atLeast: LEARNERS, isInvariant: true },
    worstIsolation: { atLeast: 200 },
    lostOrDuplicated: { atMost: 0, isInvariant: true },
    lastFillVsKcat: { atMost: 2.5 },
    lastFillCost: { atMost: 30 },
    quietLearners: { atLeast: QUIET_LEARNERS, isInvariant: true },
    classMemoryMb: { atMost: 1_000 },
    churnGrowth: { atMost: 1.15 },
  },
};

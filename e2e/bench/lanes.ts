import { designIn, startLanes, writeBacklog } from '../support/lanes';
import { measureBare } from './bare';
import { peakMemoryMb } from './memory';
import { known, type Benchmark, type Figures } from './report';
import { watchStolenCpuPercent } from './steal';
import { withProduct } from './with-product';

/** About as many as arrive during a backlog, so that the two p99 figures are comparable. */
const IDLE_MAILS = 130;
const WARM_UP_MAILS = 30;
const LAB_SERVER = /lab-server/;

async function measureLesson(url: string, pid: number, bootMs: number) {
  const stolenCpuPercent = watchStolenCpuPercent();
  const requestedAtMs = performance.now();
  const warmUp = await startLanes(url);
  const runStartMs = performance.now() - requestedAtMs;
  // A broker's first mails are slow. Counted as idle, they would make the backlog look cheap.
  await warmUp.until((state) => designIn(state, 'two-lanes').urgent.sent >= WARM_UP_MAILS);
  await warmUp.stop();

  const run = await startLanes(url);
  await run.until((state) => designIn(state, 'two-lanes').urgent.sent >= IDLE_MAILS);
  await writeBacklog(run);
  const { state } = await run.until(({ backlog }) => backlog?.phase === 'drained');
  const oneTopic = designIn(state, 'one-topic');
  const twoLanes = designIn(state, 'two-lanes');
  return {
    oneTopicBacklogP99Ms: known(oneTopic.urgent.underBacklog?.p99Ms),
    twoLanesBacklogP99Ms: known(twoLanes.urgent.underBacklog?.p99Ms),
    twoLanesIdleP99Ms: known(twoLanes.urgent.whenIdle?.p99Ms),
    oneTopicIdleP50Ms: known(oneTopic.urgent.whenIdle?.p50Ms),
    twoLanesIdleP50Ms: known(twoLanes.urgent.whenIdle?.p50Ms),
    oneTopicDrainMs: known(oneTopic.bulk.drainedInMs),
    twoLanesDrainMs: known(twoLanes.bulk.drainedInMs),
    fillMs: known(state.backlog?.fillMs),
    runStartMs,
    bootMs,
    stolenCpuPercent: stolenCpuPercent(),
    memoryMb: peakMemoryMb(pid),
    labServerMb: peakMemoryMb(pid, LAB_SERVER),
  };
}

/** Cancelling makes the workers read all 500,000 at full speed, the hardest case for memory. */
async function measureTenfold(url: string, pid: number) {
  const run = await startLanes(url, { backlog: 500_000 });
  const { backlog } = await writeBacklog(run);
  await run.act({ type: 'backlog', on: false });
  await run.until((state) => state.backlog?.phase === 'cancelled');
  return {
    tenfoldFillMs: known(backlog?.fillMs),
    tenfoldLabServerMb: peakMemoryMb(pid, LAB_SERVER),
  };
}

async function measure(): Promise<Figures> {
  // First, so that if Kafka has to be downloaded, the timed start is still a second start.
  const tenfold = await withProduct(measureTenfold);
  const { memoryMb, ...lesson } = await withProduct(measureLesson);
  const bare = await measureBare('published', 5, 5);
  const patched = await measureBare('patched', WARM_UP_MAILS, IDLE_MAILS);
  return {
    isolation: lesson.oneTopicBacklogP99Ms / lesson.twoLanesBacklogP99Ms,
    backlogCost: lesson.twoLanesBacklogP99Ms / lesson.twoLanesIdleP99Ms,
    meterOverhead: Math.max(
      lesson.oneTopicIdleP50Ms / patched.oneTopicIdleP50Ms,
      lesson.twoLanesIdleP50Ms / patched.twoLanesIdleP50Ms,
    ),
    fillVsKcat: lesson.fillMs / bare.kcatFillMs,
    fillCost: lesson.fillMs / bare.fillMs,
    runStartCost: lesson.runStartMs / bare.startMs,
    bootCost: lesson.bootMs / bare.bootMs,
    memoryMb,
    tenfoldFillCost: tenfold.tenfoldFillMs / lesson.fillMs,
    tenfoldMemoryCost: tenfold.tenfoldLabServerMb / lesson.labServerMb,
    ...lesson,
    ...tenfold,
    bareOneTopicIdleP50Ms: patched.oneTopicIdleP50Ms,
    bareTwoLanesIdleP50Ms: patched.twoLanesIdleP50Ms,
    bareFillMs: bare.fillMs,
    kcatFillMs: bare.kcatFillMs,
    bareRunStartMs: bare.startMs,
    bareBootMs: bare.bootMs,
  };
}

export const benchmark: Benchmark = {
  measure,
  targets: {
    isolation: { atLeast: 1_000 },
    backlogCost: { atMost: 2 },
    meterOverhead: { atMost: 1.25 },
    fillVsKcat: { atMost: 2 },
    fillCost: { atMost: 1.25 },
    runStartCost: { atMost: 3 },
    bootCost: { atMost: 1.5 },
    memoryMb: { atMost: 450 },
    tenfoldFillCost: { atMost: 12 },
    tenfoldMemoryCost: { atMost: 1.5 },
  },
};

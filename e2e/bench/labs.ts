import { mean } from 'd3-array';
import type { ReplicationState } from '@/lib/lab/replication/state';
import { Product } from '../support/product';
import { RunClient } from '../support/run-client';
import { timeBareStart, type TopicShape } from './bare-start';
import { peakMemoryMb } from './memory';
import { known, type Benchmark, type Figures } from './report';

/** A start either meets a rebalance or does not, so one alone says little. */
const STARTS_PER_ROUND = 4;

const workerEach = (...counts: number[]): TopicShape[] =>
  counts.map((partitions) => ({ partitions, groups: [partitions] }));

const SHAPES: Record<string, TopicShape[]> = {
  log: [{ partitions: 3, groups: [1, 1] }],
  keys: workerEach(4, 8),
  ordering: workerEach(4, 4, 4, 1),
  groups: [{ partitions: 3, groups: [1] }],
  sizing: workerEach(3, 5),
  growth: workerEach(3),
};

async function timeStart<State>(
  url: string,
  lab: string,
): Promise<[number, RunClient<State, never>]> {
  const requestedAtMs = performance.now();
  const run = await RunClient.start<State, never>(url, { lab });
  return [performance.now() - requestedAtMs, run];
}

async function measure(): Promise<Figures> {
  const product = new Product();
  try {
    await product.printed(/Starting Apache Kafka/);
    const brokerStartedAtMs = performance.now();
    const { url, broker } = await product.ready();
    const oneBrokerStartMs = performance.now() - brokerStartedAtMs;

    const costs: Figures = {};
    const times: Figures = {};
    for (const [lab, shapes] of Object.entries(SHAPES)) {
      const pairs: { labMs: number; bareMs: number }[] = [];
      while (pairs.length < STARTS_PER_ROUND) {
        const [labMs, run] = await timeStart(url, lab);
        await run.stop();
        pairs.push({ labMs, bareMs: await timeBareStart(broker, shapes) });
      }
      const startMs = known(mean(pairs, ({ labMs }) => labMs));
      const bareStartMs = known(mean(pairs, ({ bareMs }) => bareMs));
      costs[`${lab}StartCost`] = startMs / bareStartMs;
      Object.assign(times, { [`${lab}StartMs`]: startMs, [`${lab}BareStartMs`]: bareStartMs });
    }

    const [clusterStartMs, run] = await timeStart<ReplicationState>(url, 'replication');
    await run.until(({ topics }) => topics.every(({ readBack }) => readBack > 100));
    return {
      ...costs,
      clusterStartCost: clusterStartMs / oneBrokerStartMs,
      clusterMemoryMb: peakMemoryMb(product.pid, /kafka-lanes-cluster/),
      ...times,
      clusterStartMs,
      oneBrokerStartMs,
    };
  } finally {
    await product.pressCtrlC();
  }
}

export const benchmark: Benchmark = {
  measure,
  targets: {
    ...Object.fromEntries(Object.keys(SHAPES).map((lab) => [`${lab}StartCost`, { atMost: 3 }])),
    clusterStartCost: { atMost: 3 },
    clusterMemoryMb: { atMost: 700 },
  },
};

import { createServer } from 'node:http';
import { Counter, Gauge, register } from 'prom-client';
import { log } from './log.js';
import { optional } from './settings.js';

const OUTCOMES = ['sent', 'retried', 'parked', 'expired'] as const;

export type Outcome = (typeof OUTCOMES)[number];

const outcomes = new Counter({
  name: 'mail_outcomes_total',
  help: 'Mails that a lane has finished with.',
  labelNames: ['lane', 'outcome'],
});
const partitionsOwned = new Gauge({
  name: 'mail_partitions_owned',
  help: 'Partitions that this copy reads in a lane.',
  labelNames: ['lane'],
});
const ageReaders = new Map<string, () => number>();
new Gauge({
  name: 'mail_oldest_unsent_age_seconds',
  help: 'Age of the oldest mail that a lane has taken and not finished.',
  labelNames: ['lane'],
  collect(): void {
    for (const [lane, readAge] of ageReaders) this.set({ lane }, readAge());
  },
});

export class LaneMetrics {
  constructor(
    private readonly lane: string,
    oldestAgeSeconds: () => number,
  ) {
    // Prometheus misses the first rise of a counter that it has not seen at zero.
    for (const outcome of OUTCOMES) outcomes.inc({ lane, outcome }, 0);
    this.own(0);
    ageReaders.set(lane, oldestAgeSeconds);
  }

  count(outcome: Outcome): void {
    outcomes.inc({ lane: this.lane, outcome });
  }

  own(partitionCount: number): void {
    partitionsOwned.set({ lane: this.lane }, partitionCount);
  }
}

/** Mail goes on without metrics if the port is taken, as by a second copy on this machine. */
export function serveMetrics(): void {
  const [host, port] = [optional('METRICS_HOST') ?? '127.0.0.1', optional('METRICS_PORT') ?? 9464];
  createServer((_request, response) => {
    response.setHeader('Content-Type', register.contentType);
    void register.metrics().then((text) => response.end(text));
  })
    .on('error', (error) => log(`No metrics are served: ${error.message}`))
    .listen(Number(port), host)
    .unref();
}

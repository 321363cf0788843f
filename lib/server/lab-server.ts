import { randomBytes } from 'node:crypto';
import { MAX_BACKLOG } from '../lab/lanes/backlog-limit';
import { CacheFolder } from './broker/cache-folder';
import { keepKafkaRunning } from './broker/kafka-source';
import { OutsideKafka } from './broker/outside-kafka';
import { OwnKafka } from './broker/own-kafka';
import { readConfig } from './config/config';
import { createApi } from './api/api';
import { serveOnLoopback } from './http/loopback';
import { AccessGate } from './api/readers';
import type { Target } from './kafka/target';
import type { LabServerMessage } from './lab-server-message';
import { ServerDelay } from './meter/server-delay';
import { RunRegistry } from './runs/registry';

// This is its own process so that serving pages is never charted as Kafka's latency,
// and so that the lessons outlive any fault in a lab.

const CLEAR_UP_DEADLINE_MS = 8_000;

function tellLauncher(message: LabServerMessage): void {
  if (process.connected) process.send?.(message);
}

const { cacheDir, limits, isShared, accessCode, outside } = readConfig();
const cache = new CacheFolder(cacheDir, (notice) => console.log(`! ${notice}`));
const runs = new RunRegistry({ limits, isShared, serverDelay: new ServerDelay() });
const source = outside ? new OutsideKafka(outside, cache) : new OwnKafka(cache);
const stopping = new AbortController();
let targetOrReason: Target | string = 'Kafka is still starting.';

async function stop(): Promise<void> {
  stopping.abort();
  targetOrReason = 'The course is stopping.';
  // What is left at the deadline is in the journal, for the next start.
  setTimeout(() => process.exit(0), CLEAR_UP_DEADLINE_MS);
  // Our own broker takes its topics with it.
  await Promise.all([source.stop(), outside && runs.endAll('ended', 'The course was stopped.')]);
  process.exit(0);
}

// The channel closes however the launcher ends. Ctrl-C is the launcher's to act on.
process.on('disconnect', () => void stop());
process.on('SIGTERM', () => void stop());
for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => undefined);
if (!process.connected) await stop();

const key = randomBytes(18).toString('base64url');
const gate = new AccessGate(accessCode, process.env.PASS_SECRET ?? key);
const api = createApi({ runs, gate, key, targetOrReason: () => targetOrReason });
void serveOnLoopback(api).then(({ port }) => tellLauncher({ port, key }));
await keepKafkaRunning(source, stopping.signal, (health, target) => {
  if (stopping.signal.aborted) return;
  targetOrReason = target ?? ('reason' in health ? health.reason : 'Kafka is still starting.');
  if (health.kafka === 'starting')
    void runs.endAll('failed', `${health.step}, so this run is over.`);
  const { maxBacklog } = limits;
  const isLimited = health.kafka === 'ready' && maxBacklog < MAX_BACKLOG;
  tellLauncher({ health: isLimited ? { ...health, maxBacklog } : health });
});

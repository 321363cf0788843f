import { randomBytes } from 'node:crypto';
import { MAX_BACKLOG } from '../lab/lanes/backlog-limit';
import { CacheFolder } from './broker/cache-folder';
import { Installer } from './broker/install';
import { Keeper } from './broker/keeper';
import { OutsideKafka } from './broker/outside-kafka';
import { OwnKafka } from './broker/own-kafka';
import { readConfig } from './config/config';
import { createApi } from './api/api';
import { serveOnLoopback } from './http/loopback';
import { AccessGate } from './api/readers';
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
const source = outside ? new OutsideKafka(outside, cache) : new OwnKafka(new Installer(cache));
const keeper = new Keeper(source, (health) => {
  if (health.kafka === 'starting')
    void runs.endAll('failed', `${health.step}, so this run is over.`);
  const { maxBacklog } = limits;
  const isLimited = health.kafka === 'ready' && maxBacklog < MAX_BACKLOG;
  tellLauncher({ health: isLimited ? { ...health, maxBacklog } : health });
});

async function stop(): Promise<void> {
  // What is left at the deadline is in the journal, for the next start.
  setTimeout(() => process.exit(0), CLEAR_UP_DEADLINE_MS);
  // Our own broker takes its topics with it.
  await Promise.all([keeper.stop(), outside && runs.endAll('ended', 'The course was stopped.')]);
  process.exit(0);
}

// The channel closes however the launcher ends. Ctrl-C is the launcher's to act on.
process.on('disconnect', () => void stop());
process.on('SIGTERM', () => void stop());
for (const signal of ['SIGINT', 'SIGHUP']) process.on(signal, () => undefined);
if (!process.connected) await stop();

const key = randomBytes(18).toString('base64url');
const api = createApi({
  runs,
  keeper,
  gate: new AccessGate(accessCode, process.env.PASS_SECRET ?? key),
  key,
});
void serveOnLoopback(api).then(({ port }) => tellLauncher({ port, key }));
await keeper.keep();

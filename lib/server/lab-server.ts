import { serve } from '@hono/node-server';
import { BrokerKeeper } from './broker/keeper';
import { readConfig } from './config';
import { createApi } from './http/api';
import type { LabServerMessage } from './lab-server-message';
import { RunRegistry } from './runs/registry';
import { BacklogWriter } from './workload/backlog-writer';

// This is its own process so that serving pages is never charted as Kafka's latency,
// and so that the lessons outlive any fault in a lab.

function tellLauncher(message: LabServerMessage): void {
  if (process.connected) process.send?.(message);
}

const { cacheDir, limits } = readConfig();
const backlogWriter = new BacklogWriter(new URL('./backlog-thread.js', import.meta.url));
const runs = new RunRegistry(limits, backlogWriter);
const keeper = new BrokerKeeper(cacheDir, (health) => {
  if (health.kafka !== 'ready') runs.failAll('Kafka stopped, and this run’s records went with it.');
  tellLauncher({ health });
});

async function stop(): Promise<void> {
  await keeper.stop();
  process.exit(0);
}

// The channel closes however the launcher ends. Ctrl-C is the launcher's to act on.
process.on('disconnect', () => void stop());
process.on('SIGTERM', () => void stop());
process.on('SIGINT', () => undefined);
if (!process.connected) await stop();

// Closing an idle connection would race with the launcher's next request on it.
const serverOptions = { keepAliveTimeout: 0 };
serve(
  { fetch: createApi(runs, keeper).fetch, hostname: '127.0.0.1', port: 0, serverOptions },
  ({ port }) => tellLauncher({ port }),
);
await keeper.keep();

import { text } from 'node:stream/consumers';
import { Handler } from './handler.js';
import { connectProducer } from './kafka.js';
import { runLane } from './lane.js';
import { log, messageOf } from './log.js';
import { serveMetrics } from './metrics.js';
import { Mailer } from './producer.js';
import { Quota } from './quota.js';
import { replay } from './replay.js';
import { lanesOf, readSettings, required, type Kind, type Settings } from './settings.js';

const USAGE = 'Give no argument to run the worker, or: send urgent | send bulk | replay';

async function work(settings: Settings): Promise<void> {
  const providerUrl = required('PROVIDER_URL');
  const stopping = new AbortController();
  // npm passes a signal on, so it can come twice, and the second must not end the process either.
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stopping.abort());

  const producer = await connectProducer(settings);
  const quota = new Quota(settings.quota);
  const handler = new Handler(settings, providerUrl, quota, producer);
  serveMetrics();
  await Promise.all(
    lanesOf(settings).map((lane) => runLane(lane, settings, handler, quota, stopping.signal)),
  );
  await producer.disconnect();
}

function parseLine(line: string, index: number): Record<string, unknown>[] {
  try {
    return line.trim() === '' ? [] : [JSON.parse(line) as Record<string, unknown>];
  } catch (cause) {
    throw new Error(`Line ${index + 1} is not JSON, so nothing was sent.`, { cause });
  }
}

/** Queues the mails on standard input, which has one JSON object on each line. */
async function send(settings: Settings, kind: Kind): Promise<void> {
  const mails = (await text(process.stdin)).split('\n').flatMap(parseLine);
  const mailer = await Mailer.connect(settings);
  await mailer.sendAll(kind, mails);
  await mailer.close();
  log(`Queued ${mails.length} as ${kind} mail.`);
}

async function main(command: string): Promise<void> {
  if (command === '') return work(readSettings());
  if (command === 'send urgent') return send(readSettings(), 'urgent');
  if (command === 'send bulk') return send(readSettings(), 'bulk');
  if (command === 'replay') return log(`Replayed ${await replay(readSettings())}.`);
  throw new Error(USAGE);
}

await main(process.argv.slice(2).join(' ')).catch((error: unknown) => {
  log(messageOf(error));
  process.exit(1);
});

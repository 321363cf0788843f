import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs, { type Consumer, type EachBatchPayload, type KafkaMessage } from 'kafkajs';

interface Mail {
  id: string;
  kind: 'urgent' | 'bulk';
  to: string;
}

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4_000;
const CALL_TIMEOUT_MS = 10_000;
/** The most calls that a lane has open, and the most mails that a crash repeats. */
const ROUND_SIZE = 16;
/** The provider counts as down while so many of the latest mails have failed. */
const OUTAGE = { failed: 6, ofLatest: 10 };
const PROBE_GAP_MS = 250;

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Start this worker with kafka-lanes check.`);
  return value;
}

const kafka = new kafkajs.Kafka({
  clientId: setting('WORKER_ID'),
  brokers: setting('KAFKA_BROKERS').split(','),
  logLevel: kafkajs.logLevel.WARN,
});
const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });

const stopping = new AbortController();
setMaxListeners(0, stopping.signal);

/** A wait that may go on for long. It rejects at SIGTERM, which leaves its mail uncommitted. */
function pause(ms: number): Promise<void> {
  return sleep(ms, undefined, { signal: stopping.signal });
}

/** Returns a function that resolves when the next call may be made. */
function pacer(shareOfQuota: number): () => Promise<void> {
  const perCopy = Number(setting('QUOTA_PER_SECOND')) / Number(setting('WORKER_COPIES'));
  let nextAtMs = 0;
  return async () => {
    const waitMs = Math.max(0, nextAtMs - performance.now());
    nextAtMs = performance.now() + waitMs + 1_000 / (perCopy * shareOfQuota);
    if (waitMs > 0) await sleep(waitMs);
  };
}

// Urgent mail has a share that bulk cannot use up. A twentieth is left over, for late timers.
const turns = { urgent: pacer(0.25), bulk: pacer(0.7) };

function parse(message: KafkaMessage): Mail | null {
  try {
    const mail = JSON.parse(String(message.value)) as Mail;
    return typeof mail.id === 'string' ? mail : null;
  } catch {
    return null;
  }
}

/** The header holds a number of seconds or a date. Without one, this gives 0. */
function retryAfterMs({ headers }: Response): number {
  const header = headers.get('Retry-After') ?? '';
  return Math.max(0, 1_000 * Number(header) || Date.parse(header) - Date.now() || 0);
}

/** Resolves with the provider's status, and rejects if none came in time. */
async function post(mail: Mail): Promise<number> {
  await turns[mail.kind === 'urgent' ? 'urgent' : 'bulk']();
  const response = await fetch(setting('PROVIDER_URL'), {
    method: 'POST',
    // A crash before the commit means a second call. The key tells the provider that it is one.
    headers: { 'Content-Type': 'application/json', 'Idempotency-Key': mail.id },
    body: JSON.stringify(mail),
    signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    // A redirect would turn the POST into a GET, whose 200 sends no mail.
    redirect: 'manual',
  });
  // The status has said what became of the mail, so a body that breaks off changes nothing.
  await response.text().catch(() => undefined);
  const waitMs = retryAfterMs(response);
  if (response.ok || (response.status !== 429 && waitMs === 0)) return response.status;
  // The provider has asked for a pause. That is no fault of this mail's, so it costs no try.
  await pause(waitMs || 1_000);
  return post(mail);
}

/** One mail counts once, so that a single bad recipient never looks like an outage. */
const hasFailedById = new Map<string, boolean>();
let nextProbeAtMs = 0;
/** A copy may start in the middle of an outage, so the time before its start counts as one. */
let lastOutageAtMs = Date.now();

function isProviderDown(): boolean {
  return [...hasFailedById.values()].filter(Boolean).length >= OUTAGE.failed;
}

// #region ride-out-an-outage
/** In an outage the mail waits here, in its lane, and takes turns to be the probe. */
async function postUnlessDown(mail: Mail): Promise<number> {
  for (;;) {
    while (isProviderDown() && Date.now() < nextProbeAtMs) await pause(PROBE_GAP_MS / 5);
    nextProbeAtMs = Date.now() + PROBE_GAP_MS;
    // A call that got no answer is tried again, like one that got 503.
    const status = await post(mail).catch(() => 503);
    hasFailedById.delete(mail.id);
    // A 400 counts too, because a paused account gives one to everyone.
    hasFailedById.set(mail.id, status >= 300);
    for (const id of [...hasFailedById.keys()].slice(0, -OUTAGE.ofLatest)) hasFailedById.delete(id);
    if (status < 300 || !isProviderDown()) return status;
    lastOutageAtMs = Date.now();
  }
}
// #endregion

/** Resolves once the broker has the copy, so no commit passes a mail held in memory. */
async function forward(
  topic: string,
  { key, value }: Pick<KafkaMessage, 'key' | 'value'>,
  notes: Record<string, string | number>,
): Promise<void> {
  const headers = Object.fromEntries(
    Object.entries(notes).map(([name, note]) => [name, `${note}`]),
  );
  try {
    await producer.send({ topic, messages: [{ key, value, headers }] });
  } catch (error) {
    // KafkaJS would stop this consumer for good, and leave the process running without it.
    console.error(`Could not write to ${topic}: ${String(error)}`);
    await pause(1_000);
    return forward(topic, { key, value }, notes);
  }
}

async function park(message: KafkaMessage, reason: string): Promise<void> {
  console.warn(`Parking a record: ${reason}`);
  await forward(setting('DEAD_LETTER_TOPIC'), message, { reason });
}

async function handle(message: KafkaMessage): Promise<void> {
  const mail = parse(message);
  if (!mail) return park(message, 'it is not a mail');
  const tries = Number(message.headers?.tries ?? 0) + 1;
  const firstTryAtMs = Number(message.headers?.firstTryAtMs ?? Date.now());
  const waitMs = Number(message.headers?.dueAtMs ?? 0) - Date.now();
  if (waitMs > 0) await sleep(waitMs);

  const status = await postUnlessDown(mail);
  if (status < 300) return;
  // The time of an outage is not held against the mail.
  const failingForMs = Date.now() - Math.max(firstTryAtMs, lastOutageAtMs);
  if (status === 400 || failingForMs >= Number(setting('GIVE_UP_AFTER_MS')))
    return park(message, `${mail.id} got ${status} on try ${tries}`);
  // The mail waits in the retry topic, so its partition goes on.
  const dueAtMs = Date.now() + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (tries - 1));
  await forward(setting('RETRY_TOPIC'), message, { tries, firstTryAtMs, dueAtMs });
}

/** Each recipient's mails form a chain, and the chains run side by side. */
async function handleRound(messages: KafkaMessage[]): Promise<void> {
  const chains = new Map<string, Promise<void>>();
  for (const message of messages) {
    const recipient = String(message.key);
    const previous = chains.get(recipient) ?? Promise.resolve();
    chains.set(
      recipient,
      previous.then(() => handle(message)),
    );
  }
  // If one chain fails, the others must still end before KafkaJS hands the round out again.
  await Promise.allSettled(chains.values());
  await Promise.all(chains.values());
}

async function handleBatch(payload: EachBatchPayload): Promise<void> {
  const { messages } = payload.batch;
  for (let from = 0; from < messages.length && payload.isRunning(); from += ROUND_SIZE) {
    const round = messages.slice(from, from + ROUND_SIZE);
    // A round can outlast the session, and KafkaJS sends no heartbeat from inside a handler.
    const beating = setInterval(() => void payload.heartbeat().catch(() => undefined), 1_000);
    await handleRound(round).finally(() => clearInterval(beating));
    // An offset counts as done only when the whole round is, so no commit passes an open call.
    for (const { offset } of round) payload.resolveOffset(offset);
    await payload.commitOffsetsIfNecessary();
    await payload.heartbeat();
  }
}

async function consume(name: string, topics: string[]): Promise<Consumer> {
  const consumer = kafka.consumer({
    groupId: `${setting('GROUP_PREFIX')}-${name}`,
    // A rebalance and a stop each wait for one of these, which by default take 3 s and 5 s.
    heartbeatInterval: 1_000,
    maxWaitTimeInMs: 500,
  });
  await consumer.connect();
  await consumer.subscribe({ topics, fromBeginning: true });
  await consumer.run({
    eachBatch: handleBatch,
    eachBatchAutoResolve: false,
    autoCommitThreshold: 1,
  });
  return consumer;
}

// npm passes a signal on, so it can come twice, and the second must not end the process either.
const toldToStop = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));

await producer.connect();
// Each lane has its own consumer and its own group, so neither waits for the other.
const consumers = await Promise.all([
  consume('urgent', [setting('URGENT_TOPIC')]),
  consume('bulk', [setting('BULK_TOPIC')]),
  consume('retry', [setting('RETRY_TOPIC')]),
]);

await toldToStop;
stopping.abort();
// Each consumer finishes its round, commits it, and only then leaves its group.
await Promise.all(consumers.map((consumer) => consumer.disconnect()));
await producer.disconnect();

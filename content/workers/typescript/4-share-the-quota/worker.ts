import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs, { type KafkaMessage } from 'kafkajs';

interface Mail {
  id: string;
  kind: 'urgent' | 'bulk';
  to: string;
}

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4_000;
const CALL_TIMEOUT_MS = 10_000;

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

// #region share-the-quota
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
// #endregion

function parse(message: KafkaMessage): Mail | null {
  try {
    const mail = JSON.parse(String(message.value)) as Mail;
    return typeof mail.id === 'string' ? mail : null;
  } catch {
    return null;
  }
}

/** Resolves with the provider's status. */
async function post(mail: Mail): Promise<number> {
  await turns[mail.kind === 'urgent' ? 'urgent' : 'bulk']();
  const response = await fetch(setting('PROVIDER_URL'), {
    method: 'POST',
    // A crash before the commit means a second call. The key tells the provider that it is one.
    headers: { 'Content-Type': 'application/json', 'Idempotency-Key': mail.id },
    body: JSON.stringify(mail),
    signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
  });
  await response.text();
  if (response.status !== 429) return response.status;
  // Being over the quota is no fault of this mail's, so it costs no try.
  await sleep(1_000 * (Number(response.headers.get('Retry-After')) || 1));
  return post(mail);
}

/** Resolves once the broker has the copy, so no commit passes a mail held in memory. */
async function forward(
  topic: string,
  { key, value }: KafkaMessage,
  notes: Record<string, string | number>,
): Promise<void> {
  const headers = Object.fromEntries(
    Object.entries(notes).map(([name, note]) => [name, `${note}`]),
  );
  await producer.send({ topic, messages: [{ key, value, headers }] });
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

  // A call that got no answer is tried again, like one that got 503.
  const status = await post(mail).catch(() => 503);
  if (status === 200) return;
  if (status === 400 || Date.now() - firstTryAtMs >= Number(setting('GIVE_UP_AFTER_MS')))
    return park(message, `${mail.id} got ${status} on try ${tries}`);
  // The mail waits in the retry topic, so its partition goes on.
  const dueAtMs = Date.now() + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (tries - 1));
  await forward(setting('RETRY_TOPIC'), message, { tries, firstTryAtMs, dueAtMs });
}

async function consume(name: string, topics: string[]): Promise<void> {
  const consumer = kafka.consumer({ groupId: `${setting('GROUP_PREFIX')}-${name}` });
  await consumer.connect();
  await consumer.subscribe({ topics, fromBeginning: true });
  // KafkaJS commits an offset only after its handler has resolved, so a crash loses nothing.
  await consumer.run({ eachMessage: ({ message }) => handle(message) });
}

await producer.connect();
// Each lane has its own consumer and its own group, so neither waits for the other.
await Promise.all([
  consume('urgent', [setting('URGENT_TOPIC')]),
  consume('bulk', [setting('BULK_TOPIC')]),
  consume('retry', [setting('RETRY_TOPIC')]),
]);

import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';

// Parts for the workers that test the checker. They know only the contract.

export const { env } = process;
export const LANES = { urgent: env.URGENT_TOPIC, bulk: env.BULK_TOPIC };
export const BOTH_TOPICS = Object.values(LANES);

const kafka = new kafkajs.Kafka({
  brokers: env.KAFKA_BROKERS.split(','),
  logLevel: kafkajs.logLevel.ERROR,
});
const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
let producerConnected;

export function mailIn({ value }) {
  try {
    return JSON.parse(value);
  } catch {
    return null;
  }
}

export async function post(message, key = mailIn(message)?.id) {
  const headers = key ? { 'Idempotency-Key': key } : {};
  const response = await fetch(env.PROVIDER_URL, { method: 'POST', headers, body: message.value });
  await response.text();
  return response.status;
}

/** Resolves with the status, or with 0 if none came. */
export async function tryPost(message, { key = mailIn(message)?.id, timeoutMs = 8_000 } = {}) {
  const signal = timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined;
  const request = {
    method: 'POST',
    headers: { 'Idempotency-Key': key },
    body: message.value,
    signal,
  };
  const response = await fetch(env.PROVIDER_URL, request).catch(() => null);
  await response?.text().catch(() => undefined);
  return response?.status ?? 0;
}

export async function write(topic, { key, value }, headers) {
  await (producerConnected ??= producer.connect());
  await producer.send({ topic, messages: [{ key, value, headers }] });
}

export const park = (message) => write(env.DEAD_LETTER_TOPIC, message);

/** `howToRun` gets the consumer, and returns the options of its `run`. */
export async function consume(
  name,
  topics,
  howToRun,
  { fromBeginning = true, prefix = env.GROUP_PREFIX } = {},
) {
  const consumer = kafka.consumer({
    groupId: `${prefix}.${name}`,
    maxWaitTimeInMs: 500,
    heartbeatInterval: 1_000,
  });
  await consumer.connect();
  await consumer.subscribe({ topics, fromBeginning });
  await consumer.run(howToRun(consumer));
  return consumer;
}

export function eachLane(howToRun, options) {
  return Promise.all(
    Object.entries(LANES).map(([kind, topic]) =>
      consume(kind, [topic], (consumer) => howToRun(kind, consumer), options),
    ),
  );
}

export function oneAtATime(handle, options) {
  return eachLane((kind) => ({ eachMessage: ({ message }) => handle(message, kind) }), options);
}

/** Hands over records as fast as they are fetched, and commits only what `commit` is told to. */
export async function pull(name, topics, onRecord) {
  const eachBatch = async ({ batch: { topic, partition, messages } }) => {
    for (const message of messages)
      onRecord({ ...message, topic, partition, offset: Number(message.offset) });
  };
  const consumer = await consume(name, topics, () => ({ autoCommit: false, eachBatch }));
  return (records) =>
    consumer.commitOffsets(
      records.map(({ topic, partition, offset }) => ({
        topic,
        partition,
        offset: `${offset + 1}`,
      })),
    );
}

/**
 * Calls `handle` for each record as it is fetched, and commits on a timer.
 *
 * @param upTo `oldest-open` is the safe commit; `highest-done` passes records that are still open
 */
export async function withCommitTimer(
  topics,
  handle,
  { everyMs = 300, upTo = 'oldest-open' } = {},
) {
  const partitions = new Map();
  const commit = await pull('all', topics, (record) => {
    const place = `${record.topic} ${record.partition}`;
    if (!partitions.has(place)) partitions.set(place, []);
    partitions.get(place).push(record);
    handle(record).then(() => (record.isDone = true));
  });
  function lastToCommit(records) {
    if (upTo === 'highest-done') return records.findLast(({ isDone }) => isDone);
    const openAt = records.findIndex(({ isDone }) => !isDone);
    return openAt < 0 ? records.at(-1) : records[openAt - 1];
  }
  setInterval(() => {
    const records = [...partitions.values()].flatMap((own) => lastToCommit(own) ?? []);
    // A commit that meets a rebalance is left to the next.
    if (records.length > 0) commit(records).catch(console.error);
  }, everyMs);
}

/** Returns a function that runs work one piece at a time for each name. */
export function queues() {
  const tails = new Map();
  return (name, work) =>
    tails.set(name, (tails.get(name) ?? Promise.resolve()).then(work)).get(name);
}

/** Returns a function that queues work for `count` senders. `choose` picks a lane when one is free. */
export function senders(
  count,
  choose = (waiting) => (waiting.urgent.length > 0 ? 'urgent' : 'bulk'),
) {
  const waiting = { urgent: [], bulk: [] };
  let freeCount = count;
  function next() {
    const start = freeCount > 0 && waiting[choose(waiting)].shift();
    if (!start) return;
    freeCount -= 1;
    start().then(() => {
      freeCount += 1;
      next();
    });
  }
  return (kind, work) =>
    new Promise((resolve) => {
      waiting[kind].push(() => work().then(resolve));
      next();
    });
}

export function pacer(perSecond) {
  let nextAtMs = 0;
  return () => {
    const waitMs = Math.max(0, nextAtMs - performance.now());
    nextAtMs = performance.now() + waitMs + 1_000 / perSecond;
    return sleep(waitMs);
  };
}

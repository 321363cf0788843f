import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { groups } from 'd3-array';
import {
  BOTH_TOPICS,
  consume,
  eachLane,
  env,
  mailIn,
  oneAtATime,
  pacer,
  park,
  post,
  pull,
  queues,
  senders,
  withCommitTimer,
  write,
} from './kit.mjs';
import { OUTAGE_DESIGNS, RUDE_PROVIDER_DESIGNS } from './troubled-designs.mjs';

// `node worker.mjs DESIGN` runs one right or wrong design. e2e/support/worker-designs.ts has the verdict of each.

const quota = Number(env.QUOTA_PER_SECOND);
const ownQuota = quota / Number(env.WORKER_COPIES);
const kindOf = ({ topic }) => (topic === env.URGENT_TOPIC ? 'urgent' : 'bulk');

function oneThread(choose) {
  const inTurn = senders(1, choose);
  return withCommitTimer(BOTH_TOPICS, (record) => inTurn(kindOf(record), () => post(record)));
}

function inOrderOfPartition(options) {
  const inTurn = queues();
  return withCommitTimer(
    BOTH_TOPICS,
    (record) => inTurn(record.topic + record.partition, () => post(record)),
    options,
  );
}

function inOrderOfRecipient(options) {
  const inTurn = queues();
  return withCommitTimer(
    BOTH_TOPICS,
    (record) => inTurn(String(record.key), () => post(record)),
    options,
  );
}

/** Tries once, and again after each wait, and then gives up. */
async function retrying(message, waitsMs, giveUp = park) {
  if (!mailIn(message)) return giveUp(message);
  for (const waitMs of [0, ...waitsMs]) {
    await sleep(waitMs);
    const status = await post(message);
    if (status === 200) return;
    if (status === 400) break;
  }
  await giveUp(message);
}
const PATIENT_MS = [500, 1_000, 2_000, 2_000];

/** It never parses: the provider's 400 tells it what is unreadable, and retries wait in base64. */
async function withRetryTopic(retryKeyOf) {
  async function attempt(message, tries) {
    const status = await post(message);
    if (status === 200) return;
    if (status === 400 || tries === 6) return park(message);
    const [key, value] = [message.key.toString('base64'), message.value.toString('base64')];
    const retry = JSON.stringify({ tries, dueAtMs: Date.now() + 1_000, key, value });
    await write(env.RETRY_TOPIC, { key: retryKeyOf(message.key), value: retry });
  }
  await oneAtATime((message) => attempt(message, 1));
  await consume('retry', [env.RETRY_TOPIC], () => ({
    async eachMessage({ message }) {
      const { tries, dueAtMs, key, value } = JSON.parse(message.value);
      await sleep(Math.max(0, dueAtMs - Date.now()));
      await attempt(
        { key: Buffer.from(key, 'base64'), value: Buffer.from(value, 'base64') },
        tries + 1,
      );
    },
  }));
}

async function untilSent(message, takeTurn = () => undefined) {
  await takeTurn();
  while ((await post(message)) === 429) await sleep(1_000).then(takeTurn);
}

function splitQuota(urgentPerSecond, bulkPerSecond) {
  const turns = { urgent: pacer(urgentPerSecond), bulk: pacer(bulkPerSecond) };
  return oneAtATime((message, kind) => untilSent(message, turns[kind]));
}

/** One limiter for both lanes, with many bulk mails queued at it. */
function oneLimiter(queueOf) {
  const [inTurn, takeTurn] = [senders(1), pacer(ownQuota * 0.9)];
  return withCommitTimer(BOTH_TOPICS, (record) =>
    untilSent(record, () => inTurn(queueOf(record), takeTurn)),
  );
}

async function misread(message) {
  try {
    await post(message, mailIn(message).recipient.id);
  } catch (error) {
    console.error(error);
    throw error;
  }
}

function stopOnSigterm(consumers) {
  process.on('SIGTERM', async () => {
    await Promise.all(consumers.map((consumer) => consumer.disconnect()));
    process.exit(0);
  });
}

const DESIGNS = {
  ...RUDE_PROVIDER_DESIGNS,
  ...OUTAGE_DESIGNS,

  'one-consumer': () =>
    consume('all', BOTH_TOPICS, () => ({ eachMessage: ({ message }) => post(message) })),
  'strict-priority': () => oneThread(),
  'starts-at-latest': () => oneAtATime((message) => post(message), { fromBeginning: false }),
  'two-groups': () => oneAtATime((message) => post(message)),
  weights() {
    let turn = 0;
    return oneThread(({ urgent, bulk }) =>
      urgent.length === 0 || (bulk.length > 0 && ++turn % 5 === 0) ? 'bulk' : 'urgent',
    );
  },

  'commit-first': () =>
    eachLane((_kind, consumer) => ({
      autoCommit: false,
      async eachMessage({ topic, partition, message }) {
        await consumer.commitOffsets([
          { topic, partition, offset: `${Number(message.offset) + 1}` },
        ]);
        await post(message);
      },
    })),
  'no-key': () => oneAtATime((message) => post(message, null)),
  'random-key': () => oneAtATime((message) => post(message, randomUUID())),
  'recipient-as-key': () => oneAtATime((message) => post(message, String(message.key))),
  'commits-every-5-s': () => inOrderOfPartition({ everyMs: 5_000 }),

  'retries-in-place': () => oneAtATime((message) => retrying(message, PATIENT_MS)),
  'no-backoff': () =>
    withCommitTimer(BOTH_TOPICS, (record) => retrying(record, Array(2_000).fill(0))),
  'three-quick-tries': () => oneAtATime((message) => retrying(message, [50, 50])),
  drops: () =>
    withCommitTimer(BOTH_TOPICS, (record) => retrying(record, PATIENT_MS, () => undefined)),
  'parks-everything': () => oneAtATime((message) => retrying(message, [])),
  'retries-in-memory': () => withCommitTimer(BOTH_TOPICS, (record) => retrying(record, PATIENT_MS)),
  'retries-in-memory-and-commits': () =>
    oneAtATime(async (message) => {
      const status = mailIn(message) ? await post(message) : 400;
      if (status === 400) await park(message);
      if (status === 503) void retrying(message, PATIENT_MS);
    }),
  'wraps-dead-letters': () =>
    withCommitTimer(BOTH_TOPICS, (record) =>
      retrying(record, PATIENT_MS, ({ key, value }) =>
        park({ key, value: JSON.stringify({ failed: String(value) }) }),
      ),
    ),
  'retries-a-400': () =>
    oneAtATime(async (message) => {
      if (!mailIn(message) || ((await post(message)) !== 200 && (await post(message)) !== 200))
        await park(message);
    }),
  'retry-topic': () => withRetryTopic((key) => key),
  'retry-topic-without-keys': () => withRetryTopic(() => null),

  'no-pacing': () => oneAtATime((message) => post(message)),
  'only-reacts-to-429': () => oneAtATime((message) => untilSent(message)),
  'full-quota-in-each-copy': () => splitQuota(quota * 0.25, quota * 0.75),
  'first-come-limiter': () => oneLimiter(() => 'bulk'),
  timid: () => splitQuota(ownQuota * 0.25, ownQuota * 0.3),
  'split-quota': () => splitQuota(ownQuota * 0.3, ownQuota * 0.7),
  'urgent-first-limiter': () => oneLimiter(kindOf),

  'any-sender-takes-any-mail'() {
    const inTurn = senders(8);
    return withCommitTimer(BOTH_TOPICS, (record) => inTurn('bulk', () => post(record)));
  },
  'commits-highest-finished': () => inOrderOfRecipient({ upTo: 'highest-done' }),
  'one-at-a-time': () => inOrderOfPartition(),
  'queue-for-each-recipient': () => inOrderOfRecipient(),
  'batches-with-a-barrier': () =>
    eachLane(() => ({
      eachBatch: ({ batch }) =>
        Promise.all(
          groups(batch.messages, ({ key }) => String(key)).map(async ([, messages]) => {
            for (const message of messages) await post(message);
          }),
        ),
    })),

  'no-sigterm-handler': () => oneAtATime((message) => post(message)),
  async 'no-commit-on-revoke'() {
    const run = () => ({ autoCommit: false, eachMessage: ({ message }) => post(message) });
    stopOnSigterm(await eachLane(run));
  },
  'ignores-sigterm'() {
    process.on('SIGTERM', () => undefined);
    return oneAtATime((message) => post(message));
  },
  'closes-on-sigterm': async () => stopOnSigterm(await oneAtATime((message) => post(message))),

  'never-commits': () =>
    Promise.all(BOTH_TOPICS.map((topic, index) => pull(index, [topic], (record) => post(record)))),
  'reads-one-lane': () =>
    consume('bulk', [env.BULK_TOPIC], () => ({ eachMessage: ({ message }) => post(message) })),
  'one-group-id': () =>
    Promise.all(
      BOTH_TOPICS.map((topic) =>
        consume('mail', [topic], () => ({ eachMessage: ({ message }) => post(message) })),
      ),
    ),
  'throws-and-parks': () => oneAtATime((message) => misread(message).catch(() => park(message))),
  'throws-and-commits': () => oneAtATime((message) => misread(message).catch(() => undefined)),
  'other-group-prefix': () =>
    oneAtATime((message) => post(message), { prefix: `mailers-${process.pid}` }),
  'sends-nonsense': () => oneAtATime(() => post({ value: '[object Object]' })),
};

await DESIGNS[process.argv[2]]();

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { consume, env, oneAtATime, park, tryPost, write } from './kit.mjs';

// Each design here is a right one, or a right one with a single fault.

const GIVE_UP_AFTER_MS = Number(env.GIVE_UP_AFTER_MS);
const isAccepted = (status) => status >= 200 && status < 300;
const sortRightly = (status) => (isAccepted(status) ? 'done' : status === 400 ? 'park' : 'retry');

async function untilWritten(topic, message, headers) {
  for (;;) {
    try {
      return await write(topic, message, headers);
    } catch {
      await sleep(500);
    }
  }
}
const forget = (...args) => void write(...args).catch(() => undefined);

function inPlace({ sort = sortRightly, optionsFor = () => ({}) } = {}) {
  return oneAtATime(async (message) => {
    for (;;) {
      const startedAtMs = Date.now();
      const step = sort(await tryPost(message, optionsFor()), Date.now() - startedAtMs);
      if (step === 'done') return;
      if (step === 'park') return untilWritten(env.DEAD_LETTER_TOPIC, message);
      await sleep(400);
    }
  });
}

async function throughRetryTopic({
  post = tryPost,
  sort = sortRightly,
  retry = untilWritten,
  parkIn = untilWritten,
} = {}) {
  async function attempt(message) {
    await sleep(Math.max(0, Number(message.headers.dueAtMs ?? 0) - Date.now()));
    const step = sort(await post(message));
    if (step === 'park') await parkIn(env.DEAD_LETTER_TOPIC, message);
    if (step === 'retry') await retry(env.RETRY_TOPIC, message, { dueAtMs: `${Date.now() + 500}` });
  }
  await oneAtATime(attempt);
  await consume('retry', [env.RETRY_TOPIC], () => ({
    eachMessage: ({ message }) => attempt(message),
  }));
}

function parkingOnEvidence() {
  let acceptedCount = 0;
  return oneAtATime(async (message) => {
    for (let countAtFirstTry; ; await sleep(400)) {
      const status = await tryPost(message);
      if (isAccepted(status)) return void acceptedCount++;
      countAtFirstTry ??= acceptedCount;
      if (status === 400 && acceptedCount > countAtFirstTry)
        return untilWritten(env.DEAD_LETTER_TOPIC, message);
    }
  });
}

const exitUnlessWritten = (...args) => write(...args).catch(() => process.exit(1));
const sorting = (isMistaken, step) => (status, tookMs) =>
  isMistaken(status, tookMs) ? step : sortRightly(status);

export const RUDE_PROVIDER_DESIGNS = {
  'patient-in-place': () => inPlace(),
  'parks-a-400-once-others-pass': parkingOnEvidence,
  'patient-retry-topic': () => throughRetryTopic(),
  'exits-on-a-failed-write': () =>
    throughRetryTopic({ retry: exitUnlessWritten, parkIn: exitUnlessWritten }),
  'stops-on-a-failed-write': () => throughRetryTopic({ retry: write, parkIn: write }),
  'does-not-wait-for-retries': () => throughRetryTopic({ retry: forget }),
  'does-not-wait-for-dead-letters': () => throughRetryTopic({ parkIn: forget }),
  'drops-on-errors': () =>
    throughRetryTopic({
      sort: sorting((status) => status === 0 || status === 429, 'done'),
      retry: forget,
      parkIn: forget,
    }),
  'drops-on-a-429': () => inPlace({ sort: sorting((status) => status === 429, 'done') }),
  'drops-on-a-time-out': () =>
    inPlace({ sort: sorting((_status, tookMs) => tookMs > 7_500, 'done') }),
  'parks-on-a-500': () => inPlace({ sort: sorting((status) => status === 500, 'park') }),
  'takes-only-200': () => inPlace({ sort: sorting((status) => status === 202, 'retry') }),
  'no-time-limit': () => inPlace({ optionsFor: () => ({ timeoutMs: 0 }) }),
  'new-key-for-each-try': () => inPlace({ optionsFor: () => ({ key: randomUUID() }) }),
};

/** Returns a `post` that waits in place, and probes once a second, after so many failures in a row. */
function behindBreaker({
  failuresInARow = 5,
  isFailure = (status) => !isAccepted(status),
  probeGapMs = 1_000,
} = {}) {
  let [failureCount, nextProbeAtMs] = [0, 0];
  const isOpen = () => failureCount >= failuresInARow;
  return async (message) => {
    for (;;) {
      while (isOpen() && Date.now() < nextProbeAtMs) await sleep(50);
      nextProbeAtMs = Date.now() + probeGapMs;
      const status = await tryPost(message);
      failureCount = isFailure(status) ? failureCount + 1 : 0;
      if (!isOpen()) return status;
    }
  };
}

/** Pauses every lane at a failure, and tries the same mail again each second. */
function pausingAndProbing() {
  let resumed = Promise.resolve();
  async function probe(message) {
    do await sleep(1_000);
    while (!isAccepted(await tryPost(message)));
  }
  return oneAtATime(async (message) => {
    await resumed;
    if (!isAccepted(await tryPost(message))) await (resumed = probe(message));
  });
}

function trustingOneSuccess() {
  let succeededAtMs = 0;
  return oneAtATime(async (message) => {
    const firstTryAtMs = Date.now();
    while (!isAccepted(await tryPost(message))) {
      if (succeededAtMs > firstTryAtMs && Date.now() - firstTryAtMs > GIVE_UP_AFTER_MS)
        return park(message);
      await sleep(500);
    }
    succeededAtMs = Date.now();
  });
}

const untilAccepted = (post) =>
  oneAtATime(async (message) => {
    while (!isAccepted(await post(message)));
  });

export const OUTAGE_DESIGNS = {
  'breaker-and-retry-topic': () => throughRetryTopic({ post: behindBreaker() }),
  'pauses-and-probes': pausingAndProbing,
  'never-resumes': () => throughRetryTopic({ post: behindBreaker({ probeGapMs: 600_000 }) }),
  'parks-every-400': () =>
    throughRetryTopic({ post: behindBreaker({ isFailure: (status) => status > 400 }) }),
  'counts-failures-in-a-row': () => untilAccepted(behindBreaker({ failuresInARow: 12 })),
  'parks-every-400-slowly': () =>
    oneAtATime(async (message) => {
      for (let status; !isAccepted((status = await tryPost(message)));) {
        await sleep(60);
        if (status === 400) return park(message);
      }
    }),
  'queues-in-memory': () => {
    const post = behindBreaker({ failuresInARow: 1 });
    let queue = Promise.resolve();
    return oneAtATime(async (message) => void (queue = queue.then(() => post(message))));
  },
  'trusts-one-success': trustingOneSuccess,
  'calls-at-full-speed': () => untilAccepted(tryPost),
};

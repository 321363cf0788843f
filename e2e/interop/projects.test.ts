import { createPrivateKey, randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from 'd3-array';
import getPort from 'get-port';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { EXERCISE_NAMES } from '@/lib/check/exercises';
import { LANGUAGE_NAMES } from '@/lib/check/languages';
import { EXAMPLE_SETTINGS as EXAMPLE, INCIDENT } from '@/lib/planner/demands.test-data';
import { EXAMPLE_NAMES } from '@/lib/planner/names';
import { planFor } from '@/lib/planner/plan';
import { settingsFile } from '@/lib/planner/project/settings-file';
import { kafkajs } from '@/lib/server/kafka/patches';
import { course, generatedKeys, outsider, recordsIn } from '../kafka/harness';
import { PASSPHRASE } from '../support/certificates';
import { check } from '../support/checks';
import { ExportedProject, startProvider } from '../support/projects';
import { grant, PASSWORD, startSecuredBroker } from '../support/secured-broker';
import { kcat } from './kcat';

const scratchDir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
const [admin, producer] = [
  outsider().admin(),
  outsider().producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner }),
];
await Promise.all([admin.connect(), producer.connect()]);
afterAll(async () => {
  await Promise.all([admin.disconnect(), producer.disconnect()]);
  rmSync(scratchDir, { recursive: true });
});

/** A worker must pass whatever plan it was exported with, so each language gets another kind. */
const DEMANDS = {
  typescript: INCIDENT,
  python: { ...EXAMPLE, burst: 50 },
  go: { ...EXAMPLE, urgentPerSecond: 0.1, bulkPerSecond: 0, burst: 500, quotaPerSecond: null },
  java: { ...EXAMPLE, targetMs: 100 },
};
const NAMES = { service: 'Mail "v2" */ `x` ${y} \\ é', keyField: 'user\'s "id"' };

// Builds take both cores, so they are done before any test begins.
const projects = {};
for (const language of LANGUAGE_NAMES) {
  const project = new ExportedProject(join(scratchDir, language), language);
  projects[language] = await (await project.unzip(DEMANDS[language], NAMES)).build();
}

const lines = (mails) => mails.map((mail) => `${JSON.stringify(mail)}\n`).join('');
const mailsFor = (ids, more = {}) => ids.map((id) => ({ id, [NAMES.keyField]: id, ...more }));

/** Topics, a provider and an environment of a test's own. `configs` has the settings of some topics. */
async function deploy(language, { expect, onTestFinished }, { configs = {}, on = admin } = {}) {
  const prefix = `test-${randomUUID()}`;
  const topics = Object.fromEntries(
    ['urgent', 'bulk', 'retry', 'dead'].map((name) => [name, `${prefix}.${name}`]),
  );
  await on.createTopics({
    waitForLeaders: false,
    topics: Object.entries(topics).map(([name, topic]) => ({
      topic,
      numPartitions: 3,
      configEntries: [{ name: 'compression.type', value: configs[name] ?? 'producer' }],
    })),
  });
  for (const topic of Object.values(topics))
    await expect.poll(() => on.fetchTopicOffsets(topic)).toHaveLength(3);

  const deployment = {
    topics,
    prefix,
    calls: [],
    sent: [],
    answer: () => 200,
    project: projects[language],
  };
  const provider = await startProvider(async (mail, { 'idempotency-key': id }) => {
    deployment.calls.push(id);
    const status = await deployment.answer(id, mail);
    if (status === 200) deployment.sent.push(id);
    return status;
  });
  onTestFinished(provider.close);
  const env = {
    KAFKA_BROKERS: course.broker,
    URGENT_TOPIC: topics.urgent,
    BULK_TOPIC: topics.bulk,
    RETRY_TOPIC: topics.retry,
    DEAD_LETTER_TOPIC: topics.dead,
    GROUP_PREFIX: prefix,
    PROVIDER_URL: provider.url,
    QUOTA_PER_SECOND: '1000',
    METRICS_PORT: String(await getPort({ host: '127.0.0.1' })),
  };
  return Object.assign(deployment, {
    env,
    start(more = {}) {
      const worker = projects[language].startWorker({ ...env, ...more });
      onTestFinished(() => worker.hasExited || process.kill(-worker.pid, 'SIGKILL'));
      return worker;
    },
    write: (lane, ...messages) =>
      producer.send({
        topic: topics[lane],
        messages: messages.map((each) =>
          each.value ? each : { key: each, value: JSON.stringify({ id: each }) },
        ),
      }),
    untilSent: (...ids) =>
      expect.poll(() => ids.filter((id) => !deployment.sent.includes(id))).toEqual([]),
    async metric(series) {
      const page = await (await fetch(`http://127.0.0.1:${env.METRICS_PORT}/metrics`)).text();
      return Number(
        page
          .split('\n')
          .find((line) => line.startsWith(`${series} `))
          ?.slice(series.length),
      );
    },
  });
}

describe.concurrent('the exported project', () => {
  test.for(LANGUAGE_NAMES)('in %s passes exercises 1 to 6', async (language, { expect }) => {
    for (const exercise of EXERCISE_NAMES.slice(0, 6)) {
      const { outcome, printed } = await check(course, exercise, projects[language]);
      expect(outcome, printed).toBe('pass');
    }
  });
});

// Vitest runs the tests of `describe.concurrent.for` one by one.
describe.concurrent.each(LANGUAGE_NAMES)('the %s project', (language) => {
  test('reads each codec, as librdkafka and as Java frame it', async (context) => {
    // A broker that compresses a topic itself does so with Java's code.
    const configs = { bulk: 'snappy', retry: 'lz4', dead: 'zstd' };
    const { topics, project, env, start, untilSent } = await deploy(language, context, { configs });
    const batches = [
      ...['gzip', 'snappy', 'lz4', 'zstd'].map((codec) => ['urgent', codec]),
      ...Object.keys(configs).map((lane) => [lane, 'none']),
    ];
    const ids = [];
    for (const [lane, codec] of batches) {
      // These are large enough to fill several blocks, and to be worth compressing.
      const mails = mailsFor(
        range(20).map((index) => `${lane}-${codec}-${index}`),
        { text: 'mail '.repeat(1_000) },
      );
      await kcat(
        ['-P', '-t', topics[lane], '-p', '0', '-z', codec, '-X', 'linger.ms=200'],
        lines(mails),
      );
      ids.push(...mails.map(({ id }) => id));
    }
    context.expect((await project.run('replay', env)).log).toContain('Replayed 20.');
    start();
    await untilSent(...ids);
  });

  test('keeps one order for all mail, whatever its keys', async (context) => {
    const deployment = await deploy(language, context);
    const plan = planFor({
      ...EXAMPLE,
      ordering: 'total',
      burst: 0,
      handlerMs: 5,
      existingPartitions: 1,
    });
    const PLAN_FILE = join(scratchDir, `${language}-one-order.json`);
    writeFileSync(PLAN_FILE, settingsFile(plan, EXAMPLE_NAMES));
    const ids = range(60).map(String);
    // Every third call is slow, so a second open call would overtake it.
    deployment.answer = (id) => sleep(id % 3 === 0 ? 30 : 0, 200);
    await deployment.write(
      'urgent',
      ...ids.map((id) => ({
        partition: 0,
        key: id % 2 === 0 ? null : id,
        value: JSON.stringify({ id }),
        headers: { id },
      })),
    );
    deployment.start({ PLAN_FILE, BULK_TOPIC: deployment.topics.urgent });
    await deployment.untilSent(...ids);
    context.expect([...new Set(deployment.sent)]).toEqual(ids);
  });

  test('routes by kind, places keys with murmur2, and queues nothing of a wrong campaign', async (context) => {
    const { expect } = context;
    const { topics, project, env } = await deploy(language, context);
    const keys = [...generatedKeys, 42, 9_007_199_254_740_991];
    const campaign = lines(keys.map((key) => ({ [NAMES.keyField]: key, kind: 'urgent' })));
    for (const [wrong, cause] of [
      [`${campaign}{"a": 1}\n`, /mail 1006.*user's/i],
      [`${campaign}oops\n`, /line 1006 is not/i],
    ])
      expect(await project.run('send bulk', env, wrong)).toEqual({
        code: 1,
        log: expect.stringMatching(cause),
      });
    const savedOnWindows = `\ufeff${campaign}\n`.replaceAll('\n', '\r\n');
    expect((await project.run('send bulk', env, savedOnWindows)).code).toBe(0);
    expect((await project.run('send urgent', env, lines(mailsFor(['reset'])))).code).toBe(0);

    const murmur2 = kafkajs.Partitioners.DefaultPartitioner();
    const partitionMetadata = range(3).map((partitionId) => ({ partitionId, leader: 1 }));
    const bulk = await recordsIn(topics.bulk);
    expect(bulk.map(({ key }) => key).sort()).toEqual(keys.map(String).sort());
    expect(
      bulk.filter(
        ({ key, partition }) => partition !== murmur2({ partitionMetadata, message: { key } }),
      ),
    ).toEqual([]);
    const values = bulk.map(({ value }) => JSON.parse(value));
    expect(new Set(values.map(({ id }) => id)).size).toBe(keys.length);
    expect(new Set(values.map(({ kind }) => kind))).toEqual(new Set(['bulk']));
    expect((await recordsIn(topics.urgent)).map(({ value }) => JSON.parse(value))).toEqual(
      mailsFor(['reset'], { kind: 'urgent' }),
    );
  });

  test('logs each retry and each parked mail, expires urgent mail, and replays once', async (context) => {
    const { expect } = context;
    const deployment = await deploy(language, context);
    const { project, env, write, untilSent, calls, sent, topics } = deployment;
    const firstAnswers = { flaky: 503, moved: 301, unauthorised: 401, throttled: 429 };
    deployment.answer = (id) =>
      id === 'rejected'
        ? 400
        : (calls.filter((call) => call === id).length === 1 && firstAnswers[id]) || 200;
    const old = (id) => ({
      value: JSON.stringify({ id }),
      timestamp: String(Date.now() - 3_600_000),
    });
    await write('urgent', ...Object.keys(firstAnswers), 'rejected', old('stale'));
    await write('bulk', old('newsletter'), { partition: 2, value: '{"to": "no id"}', key: 'a' });
    const worker = deployment.start();
    await untilSent(...Object.keys(firstAnswers), 'newsletter');
    await expect.poll(() => sent).toContainEqual(expect.stringContaining(`${topics.bulk}/2/`));
    await worker.printed(/Retrying urgent mail flaky in 250 ms: try 1 got status 503/);
    await worker.printed(/Parked urgent mail rejected: try 1 got status 400/);
    await worker.printed(/Parked urgent mail stale: it has expired/);
    await expect
      .poll(() => deployment.metric('mail_outcomes_total{lane="urgent",outcome="retried"}'))
      .toBe(3);

    deployment.answer = () => 200;
    expect((await project.run('replay', env)).log).toContain('Replayed 2.');
    await untilSent('rejected');
    await worker.printed(/(Parked urgent mail stale[^]*){2}/);
    expect((await project.run('replay', env)).log).toContain('Replayed 1.');
    process.kill(worker.pid, 'SIGTERM');
    await worker.exited;
    expect(calls).not.toContain('stale');
    expect(sent).toHaveLength(7);
  });

  test('lets mail pass a call that hangs, reports its age, and parks nothing in a long outage', async (context) => {
    const { expect } = context;
    const deployment = await deploy(language, context);
    const { write, untilSent, metric, topics } = deployment;
    const age = () => metric('mail_oldest_unsent_age_seconds{lane="urgent"}');
    let release;
    const held = new Promise((resolve) => (release = resolve));
    deployment.answer = (id) => (id === 'slow' ? held : 200);
    const inOnePartition = (id) => ({ partition: 0, key: id, value: JSON.stringify({ id }) });
    const followers = range(100).map((index) => `follower-${index}`);
    const worker = deployment.start();
    await write('urgent', 'first');
    await untilSent('first');
    await write('urgent', ...['slow', ...followers].map(inOnePartition));
    await untilSent(...followers);
    await expect.poll(age).toBeGreaterThan(1);
    expect(worker.output).not.toContain('Retrying');
    expect(await metric('mail_partitions_owned{lane="urgent"}')).toBe(3);
    release(200);
    await expect.poll(age).toBe(0);

    deployment.answer = () => 503;
    await write('bulk', 'patient');
    await worker.printed(/Retrying bulk mail patient in 4000 ms: try 6/);
    deployment.answer = () => 200;
    await untilSent('patient');
    expect(await recordsIn(topics.dead)).toEqual([]);
  });

  test('is not filled by one recipient whose calls hang, and loses none of their mail', async (context) => {
    const deployment = await deploy(language, context);
    const { write, untilSent, calls } = deployment;
    const hanging = range(150).map((index) => `hanging-${index}`);
    const record = (key, id) => ({ partition: 0, key, value: JSON.stringify({ id }) });
    deployment.answer = (id) => (hanging.includes(id) ? new Promise(() => undefined) : 200);
    await write('urgent', ...hanging.map((id) => record('same', id)), record('other', 'reset'));
    deployment.start();
    await untilSent('reset');
    context.expect(calls.indexOf('reset')).toBeLessThan(10);
    deployment.answer = () => 200;
    await untilSent(...hanging);
  });

  test('sends urgent mail while another client holds the bulk group, then goes on from its commits', async (context) => {
    const deployment = await deploy(language, context);
    const { write, untilSent, sent, topics, prefix } = deployment;
    const foreign = (parts) => {
      const usual = kafkajs.PartitionAssigners.roundRobin(parts);
      return {
        ...usual,
        name: 'foreign',
        protocol: (topics) => ({ ...usual.protocol(topics), name: 'foreign' }),
      };
    };
    const old = outsider().consumer({
      groupId: `${prefix}-bulk`,
      partitionAssigners: [foreign],
      maxWaitTimeInMs: 100,
    });
    context.onTestFinished(() => old.disconnect());
    await write('bulk', 'sent-by-the-old-one');
    await old.subscribe({ topic: topics.bulk, fromBeginning: true });
    await new Promise((resolve) => void old.run({ eachMessage: async () => resolve() }));

    const worker = deployment.start();
    await worker.printed(/The bulk lane, on \S+ will start again/);
    await write('urgent', 'reset');
    await untilSent('reset');
    await old.disconnect();
    await write('bulk', 'newsletter');
    await untilSent('newsletter');
    context.expect(sent).toEqual(['reset', 'newsletter']);
  });

  test('holds a mail that it cannot park, and neither loses it nor stops', async (context) => {
    const { expect } = context;
    const deployment = await deploy(language, context);
    const { write, untilSent, topics, prefix } = deployment;
    await write(
      'urgent',
      { partition: 0, value: 'not JSON' },
      { partition: 0, value: '{"id": "behind"}' },
    );
    const missing = `${prefix}.late`;
    const worker = deployment.start({ DEAD_LETTER_TOPIC: missing });
    await untilSent('behind');
    const commit = async () => {
      const [{ partitions }] = await admin.fetchOffsets({
        groupId: `${prefix}-urgent`,
        topics: [topics.urgent],
      });
      return partitions.find(({ partition }) => partition === 0).offset;
    };
    await worker.printed(/is held, and will be handled again/);
    expect(await commit()).toMatch(/^(-1|0)$/);
    await admin.createTopics({ topics: [{ topic: missing }], waitForLeaders: false });
    await expect.poll(commit).toBe('2');
    expect(await recordsIn(missing)).toContainEqual(expect.objectContaining({ value: 'not JSON' }));
  });

  test('names a setting that is missing or wrong', async (context) => {
    const { project, env } = await deploy(language, context);
    const planFile = join(scratchDir, `${language}.json`);
    writeFileSync(
      planFile,
      readFileSync(join(project.cwd, 'plan.json'), 'utf8').replace('callTimeoutMs', 'timeout'),
    );
    for (const [change, cause] of [
      [{ PROVIDER_URL: '' }, /PROVIDER_URL is not set/],
      [{ QUOTA_PER_SECOND: '0' }, /QUOTA_PER_SECOND must be/],
      [{ KAFKA_TLS: 'yes please' }, /KAFKA_TLS must be/],
      [{ PLAN_FILE: planFile }, /is wrong[^]*timeout/i],
    ])
      context
        .expect(await project.run('', { ...env, ...change }))
        .toEqual({ code: 1, log: context.expect.stringMatching(cause) });
  });
});

describe('on a secured broker', () => {
  let broker;
  beforeAll(async () => {
    broker = await startSecuredBroker();
    await grant(broker.admin, 'test-');
    const key = createPrivateKey({
      key: readFileSync(join(broker.dir, 'course.key')),
      passphrase: PASSPHRASE,
    });
    writeFileSync(join(broker.dir, 'plain.key'), key.export({ type: 'pkcs8', format: 'pem' }));
  });
  afterAll(() => broker.stop());

  test.concurrent.for(LANGUAGE_NAMES)(
    'the %s project logs in with SASL, or with a certificate',
    async (language, context) => {
      const { project, env, start, untilSent } = await deploy(language, context, {
        on: broker.admin,
      });
      const { addresses, dir } = broker;
      const tls = { KAFKA_TLS_CA_FILE: join(dir, 'ca.pem') };
      const login = (KAFKA_SASL_MECHANISM) => ({
        KAFKA_SASL_MECHANISM,
        KAFKA_SASL_USERNAME: 'course',
        KAFKA_SASL_PASSWORD: PASSWORD,
      });
      const ways = {
        plain: { KAFKA_BROKERS: addresses.LOGIN, ...login('plain') },
        scram: { KAFKA_BROKERS: addresses.SECURE, ...tls, ...login('SCRAM-SHA-256') },
        certificate: {
          KAFKA_BROKERS: addresses.MUTUAL,
          ...tls,
          KAFKA_TLS_CERT_FILE: join(dir, 'course.pem'),
          KAFKA_TLS_KEY_FILE: join(dir, 'plain.key'),
        },
      };
      for (const [id, way] of Object.entries(ways)) {
        const { code, log } = await project.run(
          'send urgent',
          { ...env, ...way },
          lines(mailsFor([id])),
        );
        context.expect(code, log).toBe(0);
      }
      const worker = start({ ...ways.scram, ...login('scram-sha-512') });
      await untilSent(...Object.keys(ways));
      context.expect(worker.output).not.toContain(PASSWORD);
    },
  );
});

test.for([
  ['the incident', INCIDENT],
  ['one topic', { ...EXAMPLE, burst: 50 }],
  ['a tight demand', { ...EXAMPLE, targetMs: 50 }],
  ['rare mail', { ...EXAMPLE, urgentPerSecond: 2 / 3_600, burstDeadlineSeconds: null }],
  [
    'a flood',
    { ...EXAMPLE, urgentPerSecond: 1e6, bulkPerSecond: 1e7, burst: 1e9, quotaPerSecond: null },
  ],
])(
  'promtool passes the alert rules for %s, and fails rules that are wrong',
  async ([name, demand], { expect }) => {
    const project = await new ExportedProject(join(scratchDir, name), 'go').unzip(demand, {
      service: '{{ bad',
    });
    expect(
      await project.shell('promtool check rules alerts.yml && promtool test rules alerts.test.yml'),
    ).toContain('SUCCESS');
    await project.shell("sed 's/) > [0-9]/&99/' alerts.yml > wrong && mv wrong alerts.yml");
    await expect(project.shell('promtool test rules alerts.test.yml')).rejects.toMatchObject({
      stderr: expect.stringContaining('UrgentMailIsLate'),
    });
  },
);

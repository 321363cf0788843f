import { expect, test } from 'vitest';
import { paste, runLab } from '../kafka/harness';
import { designIn, writeBacklog } from '../support/lanes';
import { kcat } from './kcat';

async function recordsIn(topic) {
  const lines = await kcat([
    '-C',
    '-q',
    '-e',
    '-X',
    'check.crcs=true',
    '-t',
    topic,
    '-f',
    '%h|%s\n',
  ]);
  return lines
    .trim()
    .split('\n')
    .map((line) => line.split('|'))
    .map(([headers, json]) => ({ headers, ...JSON.parse(json) }));
}

test('another client finds each bulk record once, and each kind in its own lane', async () => {
  const run = await runLab('lanes-backlog', { designs: ['priority-field', 'two-lanes'] });
  await run.until(({ designs }) => designs[0].urgent.sent > 0);
  const state = await writeBacklog(run);
  const [high, normal] = await Promise.all(
    designIn(state, 'two-lanes').lanes.map(({ topic }) => recordsIn(topic)),
  );
  const shared = await recordsIn(designIn(state, 'priority-field').lanes[0].topic);
  const kindsIn = (records) =>
    new Set(records.map(({ clientId, headers }) => `${clientId} ${headers}`.trim()));

  // Mail without keys is written three requests at a time, so its order in the log is open.
  const sequences = normal.map(({ sequence }) => sequence).sort((a, b) => a - b);
  expect(sequences.map((sequence) => sequence - sequences[0])).toEqual([...Array(50_000).keys()]);
  expect(kindsIn(normal)).toEqual(new Set(['newsletter']));
  expect(kindsIn(high)).toEqual(new Set(['accounts']));
  expect(kindsIn(shared)).toEqual(new Set(['accounts priority=high', 'newsletter']));
});

test('the kcat command in Details prints the run’s records', async () => {
  const run = await runLab('lanes-backlog');
  const { checks } = await run.until(({ designs }) => designs[0].urgent.sent > 5);
  expect((await paste(checks[1])).match(/"clientId":"accounts"/g)).toHaveLength(5);
});

test.each(['snappy', 'lz4', 'zstd'])(
  'a %s record from another client stops no lane',
  async (codec) => {
    const run = await runLab('lanes-backlog');
    const { state } = await run.until(() => true);
    await kcat(
      ['-P', '-z', codec, '-t', state.designs[0].lanes[0].topic],
      'compressible '.repeat(200),
    );
    await run.until(({ designs }) => designs[0].failures === 1);
    await run.act({ type: 'send-urgent' });
    const after = await run.until(({ designs }) => designs[0].followed.isSent);
    expect(after.state.designs[0].failures).toBe(1);
  },
);

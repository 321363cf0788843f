import { expect, test } from 'vitest';
import { lanesSettingsSchema } from '../definition';
import { DESIGN_IDS, DESIGNS } from '.';

const service = lanesSettingsSchema.parse({
  clientPriorities: { accounts: 'high', digest: 'normal' },
});

test.each(DESIGN_IDS)('%s has the same capacity as the rest, or says that it has more', (id) => {
  const { lanes, summary } = DESIGNS[id](service);
  const share = lanes.reduce((sum, lane) => sum + lane.capacityShare, 0);
  expect(share).toBeCloseTo(Number(/(\d+) times the capacity/.exec(summary)?.[1] ?? 1));
});

test.each([
  ['accounts', 'communication.email-sending.high-priority'],
  ['digest', 'communication.email-sending'],
  ['never-heard-of', 'communication.email-sending'],
  ['constructor', 'communication.email-sending'],
])('two lanes route %s to %s', (client, topic) => {
  expect(DESIGNS['two-lanes'](service).route(client)).toEqual({ topic });
});

test('the high lane starts first, in a group of its own', async () => {
  const started = [];
  await DESIGNS['two-lanes'](service).consume(async ({ groupId }) => (started.push(groupId), []));
  expect(started).toEqual([
    'communication.email-sending.high-priority.workers',
    'communication.email-sending.workers',
  ]);
});

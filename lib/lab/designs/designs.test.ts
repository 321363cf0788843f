import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { lanesSettingsSchema } from '../lanes/definition';
import { LANES_DESIGN_IDS, plannedDesign, planOf } from '../lanes/plan';

const settings = lanesSettingsSchema.parse({
  clientPriorities: { accounts: 'high', digest: 'normal' },
});
const twoLanes = plannedDesign('two-lanes', settings);

test.each(LANES_DESIGN_IDS)(
  '%s has the same capacity as the rest, or says that it has more',
  (id) => {
    const { lanes, summary } = plannedDesign(id, settings);
    const share = sum(lanes, (lane) => lane.capacityPerSecond) / settings.capacityPerSecond;
    expect(share).toBeCloseTo(Number(/(\d+) times the capacity/.exec(summary)?.[1] ?? 1));
  },
);

test.each(LANES_DESIGN_IDS)('in %s a mail takes as long as in any other design', (id) => {
  const { urgent, bulk } = planOf(id, settings).workers;
  expect([urgent.handlerMs, bulk.handlerMs]).toEqual([0.5, 0.5]);
});

test.each([
  ['accounts', 'communication.email-sending.high-priority'],
  ['digest', 'communication.email-sending'],
  ['never-heard-of', 'communication.email-sending'],
  ['constructor', 'communication.email-sending'],
])('two lanes route %s to %s', (clientId, topic) => {
  expect(twoLanes.route({ clientId, user: 'user-1' })).toEqual({ topic, key: 'user-1' });
});

test('the high lane starts first, in a group of its own', async () => {
  const started = [];
  const connect = async ({ groupId }) => ({
    subscribe: () => undefined,
    run: () => started.push(groupId),
  });
  await twoLanes.consume({ urgent: [{ connect }], bulk: [{ connect }] });
  expect(started).toEqual([
    'communication.email-sending.high-priority.workers',
    'communication.email-sending.workers',
  ]);
});

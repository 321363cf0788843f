import { expect, test } from 'vitest';
import { dropConnection, failFor, holdWhen, LATER, outage, quota, RESET } from './policies';
import { Provider } from './provider';

const isFirst = ({ sequence }) => sequence === 0;

function providerWith(policy) {
  const sent = [];
  const provider = new Provider(({ sequence }) => sent.push(sequence));
  return { provider, sent, lift: provider.apply(policy) };
}

test.each([
  ['failFor', failFor(isFirst, LATER, 2), [503, 200, 503, 200], [1, 0]],
  [
    'a drop before accepting',
    dropConnection(isFirst, 'before-accepting'),
    [null, 200, null, null],
    [1],
  ],
  [
    'a drop after accepting',
    dropConnection(isFirst, 'after-accepting', 1),
    [null, 200, 200, 200],
    [0, 1],
  ],
  ['outage', outage(60_000), [503, 503, 503, 503], []],
  ['quota', quota(2, 60_000), [200, 200, 429, 429], [0, 1]],
])('%s answers, and sends each key once at most', async (_name, policy, statuses, expected) => {
  const { provider, sent, lift } = providerWith(policy);
  for (const [index, sequence] of [0, 1, 0, 0].entries()) {
    const { status } = await provider.take({ sequence, idempotencyKey: `key-${sequence}` });
    expect(status).toBe(statuses[index]);
  }
  expect(sent).toEqual(expected);
  lift();
  expect(provider.take({ sequence: 2 })).toEqual({ status: 200 });
});

test.each([
  [false, undefined, [], [0]],
  [false, RESET, [], []],
  [true, undefined, [0], [0]],
])('a hold that accepts first (%s) and ends with %j', async (acceptsFirst, answer, held, ended) => {
  const hold = holdWhen(isFirst, { acceptsFirst });
  const { provider, sent } = providerWith(hold.policy);
  const answering = provider.take({ sequence: 0 });
  expect(sent).toEqual(held);
  hold.release(hold.calls(), answer);
  await answering;
  expect(sent).toEqual(ended);
});

import { expect, test } from 'vitest';
import { commits } from '../../../lab/commits/definition';
import { POLICIES } from '../../../lab/commits/state';
import { Measurements } from '../../meter/measurements';
import { FrameFeed } from '../../runs/frame-feed';
import { reportFindings } from './findings';

/** One fate for each mail, by policy. A mail that waits is not committed. */
function review(feed, isProviderFailing, mailsBeforeFailing, fatesByPolicy) {
  const policies = fatesByPolicy.map((fates, index) => ({
    policy: POLICIES[index],
    fates,
    repeatsDropped: 0,
    offsets: { partitions: [{ lag: fates.filter((fate) => fate === 'waiting').length }] },
  }));
  const state = { policies, troubles: fatesByPolicy[0].map(() => 'none'), isProviderFailing };
  const history = { replayed: new Set(), mailsBeforeFailing };
  reportFindings(
    state,
    history,
    feed.reporter(() => 0, new Measurements(commits.measurements(), null, feed.frame).report),
  );
  return feed.frame;
}

test('a provider that is mended at the first loss ticks the task, and leaves the guess for a second try', () => {
  const feed = new FrameFeed();
  const mended = review(feed, false, 0, [['lost'], ['lost'], ['sent'], ['sent']]);
  expect(mended.tasksDone).toEqual(['lost-at-lag-zero']);
  expect(mended.measurements['policies-at-lag-zero']).toEqual({
    value: 4,
    caveat: 'the provider was mended too soon',
  });

  const again = review(feed, true, 1, [
    ['lost', 'lost'],
    ['lost', 'lost'],
    ['sent', 'waiting'],
    ['sent', 'parked'],
  ]);
  expect(again.measurements['policies-at-lag-zero']).toEqual({ value: 3 });
});

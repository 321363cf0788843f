import { expect, test } from 'vitest';
import { replication } from '../../../lab/replication/definition';
import { Fairness } from '../../meter/fairness';
import { Measurements } from '../../meter/measurements';
import { Stalls } from '../../meter/stalls';
import { FrameFeed } from '../../runs/frame-feed';
import { Findings } from './findings';

function begin() {
  const feed = new FrameFeed();
  const fairness = new Fairness(new Stalls(() => []));
  const { report } = new Measurements(replication.measurements(), fairness, feed.frame);
  const findings = new Findings(feed.reporter(() => 0, report));
  function see(statuses, leader, lastWrite = 'unanswered') {
    const brokers = statuses.split(' ').map((status, at) => ({ id: at + 1, status }));
    const safe = {
      id: 'acks-all',
      replicas: leader && { leader, inSync: [leader] },
      recentWrites: [lastWrite],
    };
    // The topic with one copy is left alight, so that only the other tasks tick.
    findings.review({ brokers, topics: [safe, safe, { ...safe, replicas: {} }] });
    return feed.frame.tasksDone;
  }
  see('up up up', 1);
  return { findings, see, frame: feed.frame };
}

test('a leader that is stopped, or a follower that is killed, is not a killed leader', () => {
  const { findings, see } = begin();
  findings.noteKill(3, 0);
  see('up up down', 1);
  expect(see('stopping up up', 2)).toEqual([]);
});

test('a killed leader is replaced although a second broker is down, but the pause is not fair', () => {
  const { findings, see, frame } = begin();
  findings.noteKill(1, 100)(110);
  expect(see('down up up', 1)).toEqual([]);
  expect(see('down down up', 3, 'refused')).toEqual(['failed-over', 'refused']);
  findings.noteAcknowledged(105, 120);
  findings.noteAcknowledged(9_000, 9_100);
  expect(frame.measurements['pause-after-kill']).toEqual({
    value: 9_000,
    caveat: 'a second broker was down',
  });
});

test('killing all three at once takes a second down, and a leader that returns has not been replaced', () => {
  const { findings, see } = begin();
  findings.noteKill(1, 0);
  see('down down down', null);
  see('up up up', 1);
  expect(see('stopping up up', 2)).toEqual(['refused']);
});

test('a refusal with only one broker out is not a second broker down', () => {
  expect(begin().see('up down up', 1, 'refused')).toEqual([]);
});

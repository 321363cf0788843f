import { expect, test } from 'vitest';
import { totalLag } from '@/lib/lab/offsets';
import { countFate } from '@/lib/lab/rollout/state';
import { runLab } from './harness';

async function play(labId, steps) {
  const run = await runLab(labId, steps && { steps });
  const { state, tasksDone } = await run.until(({ isFinished }) => isFinished);
  const harm = ['lost', 'repeated', 'stranded', 'waiting'].filter(
    (fate) => countFate(state, fate) > 0,
  );
  return { ...state, harm, tasksDone, frames: run.frames };
}

const fatesIn = ({ resets }, topic) =>
  resets.filter(({ writtenTo }) => writtenTo === topic).map(({ fate }) => fate);

test('the right order loses and repeats nothing, out or back, and resets that were queued still wait', async () => {
  const [out, back] = await Promise.all([
    play('rollout-steps', ['start-from-beginning', 'route']),
    play('rollout-back', ['start-from-beginning', 'route', 'route-back', 'stop']),
  ]);
  expect(out).toMatchObject({ harm: [], tasksDone: ['rolled-out'] });
  expect(back).toMatchObject({ harm: [], tasksDone: ['rolled-back'] });
  const atFirstInLane = out.frames.find(
    ({ state }) => state && fatesIn(state, 'lane').includes('sent'),
  );
  expect(fatesIn(atFirstInLane.state, 'old')).toContain('waiting');
});

test('producer first at latest loses mail at lag 0, as does a restart before any commit', async () => {
  const [first, restarted, fromBeginning] = await Promise.all([
    play('rollout-steps'),
    play('rollout-steps', ['start-at-latest', 'stop', 'route', 'start-at-latest']),
    play('rollout-steps', ['route', 'start-from-beginning']),
  ]);
  for (const run of [first, restarted]) {
    expect(run).toMatchObject({ harm: ['lost'], tasksDone: ['lost-at-lag-zero'] });
    expect(fatesIn(run, 'lane').slice(0, 6)).toEqual(Array(6).fill('lost'));
    expect([run.old, run.lane].map(totalLag)).toEqual([0, 0]);
  }
  expect(fromBeginning.harm).toEqual([]);
});

test('a new group resends everything, dual writes duplicate, and stopping the workers first strands mail', async () => {
  const [renamed, dual, stopped] = await Promise.all([
    play('rollout-steps', ['start-from-beginning', 'route', 'route-back', 'new-group']),
    play('rollout-steps', ['start-from-beginning', 'write-both']),
    play('rollout-back'),
  ]);
  expect(renamed).toMatchObject({ harm: ['repeated'], tasksDone: ['resent'] });
  // Whatever the old group had sent is a run from the start of the log, and all of that goes again.
  expect(renamed.newsletters.join()).toMatch(/^(repeated,?){60,}(sent,?)*$/);
  expect(dual).toMatchObject({ harm: ['repeated'], tasksDone: ['wrote-twice'] });
  expect([...new Set(fatesIn(dual, 'both'))]).toEqual(['repeated']);
  expect([...new Set(fatesIn(dual, 'old'))]).toEqual(['sent']);
  expect(stopped).toMatchObject({ harm: ['stranded'], tasksDone: ['stranded'] });
  expect(totalLag(stopped.lane)).toBe(countFate(stopped, 'stranded'));
});

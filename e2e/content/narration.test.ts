import { expect, test } from 'vitest';
import { narrateCrashes, narrateFailures } from '@/components/lab/commits/narration';
import { narrate as faults } from '@/components/lab/faults/narration';
import { narrate as groups } from '@/components/lab/groups/narration';
import { narrate as growth } from '@/components/lab/growth/narration';
import { narrate as keys } from '@/components/lab/keys/narration';
import { narrate as log } from '@/components/lab/log/narration';
import { narrate as ordering } from '@/components/lab/ordering/narration';
import { toldTo } from '@/components/lab/panel/narration';
import { narrate as rebalance } from '@/components/lab/rebalance/narration';
import { narrate as replication } from '@/components/lab/replication/narration';
import { narrate as retries } from '@/components/lab/retries/narration';
import { narrate as rollout } from '@/components/lab/rollout/narration';
import { narrate as share } from '@/components/lab/share/narration';
import { narrate as sizing } from '@/components/lab/sizing/narration';
import { narrate as slow } from '@/components/lab/slow/narration';
import { narrate as tenants } from '@/components/lab/tenants/narration';
import { readCourse } from '@/lib/course/course';
import { readRecording } from '@/lib/course/recordings';
import { ROOT } from '../support/product';

/** What the narration's box holds on a phone. */
const MAX_CHARS = 145;
const AN_ORDER = /\byour?\b|(^|\. )(Now|Add|Send|Switch|Wait|Kill|Start|Type|Make|Let|Leave) /;

const NARRATORS = {
  log,
  keys,
  ordering,
  groups,
  growth,
  replication,
  slow,
  rebalance,
  tenants,
  retries: (state, _frame, { trouble }) => retries(state, trouble),
  share: (state, _frame, { trouble }) => share(state, trouble),
  rollout: (state, _frame, { steps }) => rollout(state, steps),
  sizing: (state, frame, settings) => sizing(state, settings, frame),
  faults: (state, frame, { fault }) => faults(state, fault, frame),
  commits: (state, frame, { controls }) =>
    (controls === 'failures' ? narrateFailures : narrateCrashes)(state, frame),
};

const labs = readCourse(ROOT)
  .lessons.flatMap(({ dir, labs }) => labs.map((lab) => ({ dir, ...lab })))
  .filter(({ scenario, recordingId }) => recordingId && scenario.lab in NARRATORS);

test.each(labs)(
  'a real run of $id is narrated in few words, which change seldom',
  ({ dir, id }) => {
    const { scenario, frames } = readRecording(dir, id);
    const narrations = frames.map((frame) =>
      NARRATORS[scenario.lab](frame.state, frame, scenario.settings),
    );
    const told = narrations.map((narration) => toldTo('reader', narration));
    const changes = told.filter((text, at) => text !== told[at - 1]);
    expect(
      changes.filter((text) => text.length > MAX_CHARS || /undefined|NaN|–/.test(text)),
    ).toEqual([]);
    expect(narrations.filter(({ happening }) => AN_ORDER.test(happening))).toEqual([]);
    expect(changes.length).toBeGreaterThan(2);
    expect(changes.length).toBeLessThan(frames.length / 4);
  },
);

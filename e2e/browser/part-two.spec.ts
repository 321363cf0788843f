import { expect } from '@playwright/test';
import {
  button,
  doneMark,
  expectAccessible,
  expectShownOrLabelled,
  expectTaskDone,
  press,
  startLab,
  test,
} from './harness';
import { checkLabs } from './lab-checks';

const group = (lab, name) => lab.getByRole('group', { name, exact: true });

const fault = (broken, fixed) => ({
  slug: 'when-lanes-fail',
  phrase: 'A campaign keeps the normal lane full',
  async use(page, lab) {
    await press(page, lab.getByRole('switch').first());
    await expectTaskDone(lab, broken);
    await press(page, lab.getByRole('switch', { name: /^Fix/ }));
    await expectTaskDone(lab, fixed);
  },
});

checkLabs({
  'race-your-own': {
    slug: 'choosing-a-design',
    phrase: 'The race is over',
    async use(_page, lab) {
      await expectShownOrLabelled(lab, doneMark(lab, 'See bulk mail starve'));
      await expect(group(lab, 'Strict priority')).toContainText(/Bulk sent \d\d? starved/);
      await expect(group(lab, 'Two lanes')).toContainText(/Bulk sent \d{3} of 1,500/);
    },
  },
  'fault-shared-quota': fault('Share the quota', 'Cap bulk'),
  'fault-key-in-both': fault('See a cancelled booking', 'Check versions'),
  'fault-shared-group': fault('Share the group id', 'Give each lane'),
  'commits-failures': {
    slug: 'commits-and-failures',
    phrase: 'Four worker processes are ready',
    async use(page, lab) {
      await press(page, button(lab, 'Send a poison record'));
      await expectTaskDone(lab, 'Send a poison record');
      await expect(group(lab, 'Parked in the dead-letter topic')).toContainText('{"to":"reader-2@');
      await expect(group(lab, 'Always commit')).toContainText(/sent 2lost 1.*lag 0/);
    },
  },
  'commits-crashes': {
    slug: 'commits-and-failures',
    phrase: 'Four worker processes are ready',
    async use(page, lab) {
      await press(page, button(lab, 'Crash after the send'));
      await expect(group(lab, 'At least once')).toContainText(/sent 2lost 0duplicated 1/);
    },
  },
  'design-and-run': {
    slug: 'design-your-own',
    phrase: 'This demand is impossible',
    async use(_page, lab) {
      await expectShownOrLabelled(lab, doneMark(lab, 'Run a two-lane design'));
      await expect(group(lab, 'One topic')).toContainText(/misses 1\ss|Not a fair test/);
    },
  },
});

test('a link reproduces a race, a reload keeps its run, and a bad link says why', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/lessons/choosing-a-design');
  const lab = page.locator('#race-your-own');
  await lab.getByLabel('Bucket priority').first().check();
  await expect(lab.getByRole('checkbox', { name: 'One topic' })).toBeDisabled();
  await lab.getByRole('checkbox', { name: 'Two lanes' }).uncheck();
  await lab.getByRole('radio', { name: 'Urgent surge' }).check();
  await button(lab, 'Copy link').click();
  await expect(button(lab, 'Copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.goto('/');
  await page.goto(link);
  await expect(lab.getByRole('radio', { name: 'Urgent surge' })).toBeChecked();
  await expect(lab).toBeInViewport();
  await startLab(page, 'race-your-own');
  await page.reload();
  await expect(group(lab, 'Bucket priority')).toContainText(/Idle capacity \d+%/);
  await expect(group(lab, 'Two lanes')).toHaveCount(0);
  await button(lab, 'Stop lab').click();

  await page.goto('/lessons/choosing-a-design?designs=<b>magic</b>');
  await expect(lab).toContainText('unknown design, “<b>magic</b>”');
});

test('the drill counts down a minute, then gives points to tick and follow-ups', async ({
  page,
}) => {
  await page.clock.install();
  await page.goto('/lessons/design-your-own');
  const drill = page.getByRole('region', { name: 'Interview drill' });
  await press(page, button(drill, 'Start the clock'));
  await expect(drill.getByText('Go.')).toBeVisible();
  await page.clock.fastForward(61_000);
  await expect(drill.getByRole('timer')).toHaveText('0 s');
  await expect(drill.getByText('Time is up.')).toBeVisible();
  await expect(drill.getByRole('checkbox')).toHaveCount(0);

  await press(page, button(drill, 'Show the model answer'));
  await press(page, drill.getByRole('checkbox', { name: /^The cause/ }));
  await expect(drill).toContainText('1 of 6 points');
  await expect(button(drill, 'Reveal answer')).toHaveCount(3);
  await expectAccessible(page);
});

import { expect } from '@playwright/test';
import { button, expectShownOrLabelled, expectTaskDone, press, tabTo, test } from './harness';
import { checkLabs } from './lab-checks';

checkLabs({
  'log-two-readers': {
    slug: 'partitioned-log',
    phrase: 'Type a message, or send the samples',
    async use(page, lab) {
      await tabTo(page, lab.getByRole('textbox', { name: 'Message' }));
      await page.route('**/actions', (route) => route.abort(), { times: 1 });
      const failure = page.waitForEvent('requestfailed', (request) =>
        request.url().endsWith('/actions'),
      );
      await page.keyboard.type('<img src=x onerror=alert(1)\n');
      await failure;
      // The text outlives the failed send, so the reader need only finish it.
      await page.keyboard.type('>');
      await expect(lab.getByRole('textbox')).toHaveValue('<img src=x onerror=alert(1)>');
      await expect(lab.getByText(/did not answer/)).toBeVisible();
      await page.keyboard.press('Enter');
      await expect(lab.getByRole('textbox')).toHaveValue('');
      await expect(lab.getByText('<img src=x onerror=alert(1)>')).toBeVisible();
      await press(page, lab.getByRole('group', { name: 'The auditor' }).getByRole('switch'));
      await expectTaskDone(lab, 'Let the auditor read');
    },
  },
  'keys-skew': {
    slug: 'keys',
    phrase: 'Now make one account hot',
    async use(page, lab) {
      await press(page, lab.getByRole('switch', { name: 'Hot account' }));
      await expectTaskDone(lab, 'Make one account hot');
      await expect(lab.getByRole('group', { name: '8 partitions' })).toContainText(
        /busiest gets [567]\d%/,
      );
    },
  },
  'ordering-four-keys': {
    slug: 'ordering',
    phrase: 'Four topics are ready',
    async use(page, lab) {
      await press(page, button(lab, 'Send 288 at once'));
      await expectTaskDone(lab, 'Send all the events');
      await expect(lab.getByRole('group', { name: 'Key: user + session' })).toContainText(
        /per user\d{3}Late per session0/,
      );
    },
  },
  'groups-add-workers': {
    slug: 'consumer-groups',
    phrase: 'The group is rebalancing',
    async use(page, lab) {
      for (let added = 0; added < 3; added += 1) await press(page, button(lab, 'Add a worker'));
      await expectTaskDone(lab, 'Add a fourth worker');
      await expect(lab.getByText('idle', { exact: true })).toHaveCount(1);
    },
  },
  'sizing-calculator': {
    slug: 'partition-count',
    phrase: 'The workers are back',
    async use(page, lab) {
      await press(page, button(lab, 'Cause an outage'));
      await expectShownOrLabelled(
        lab,
        lab.getByText(/caught up in \d+\.\d\ss, of the 10 s allowed/),
      );
    },
  },
  'growth-live-topic': {
    slug: 'partition-count',
    phrase: 'second change came first',
    async use(page, lab) {
      await press(page, button(lab, 'Grow to 6 partitions'));
      await press(page, button(lab, 'Try to shrink'));
      await expect(lab).toContainText(/Keys that moved (\d+) of 240\s*Keys out of order \1/);
      await expect(lab).toContainText('INVALID_PARTITIONS');
    },
  },
  'replication-kill-brokers': {
    slug: 'replication',
    phrase: 'Kill the broker that leads them',
    async use(page, lab) {
      await expect(lab.getByText(/: leader$/)).toHaveCount(3);
      await press(page, button(lab, 'Kill broker 1'));
      await expectTaskDone(lab, 'Kill the leader');
      await expect(lab.getByRole('group', { name: 'One copy' })).toContainText('no leader');
      await expect(button(lab, 'Stop broker 1')).toBeDisabled();
      await expect(button(lab, 'Start broker 1')).toBeEnabled();
    },
  },
});

test('the calculator reads numbers as they are typed, and names what it cannot read or run', async ({
  page,
}) => {
  await page.goto('/lessons/partition-count');
  const lab = page.locator('#sizing-calculator');
  await lab.getByLabel('Mails a second').fill('1.500');
  await expect(lab.getByLabel('Mails a second')).toHaveAccessibleDescription(/two ways/);
  await expect(button(lab, 'Start lab')).toBeDisabled();

  await lab.getByLabel('Mails a second').fill('50k');
  await lab.getByLabel('Outage to survive').fill('5 min');
  await expect(lab).toContainText('You need at least 2,000 partitions');
  await expect(lab).toContainText('The lab runs up to 12 partitions');

  await lab.getByLabel('Mails a second').fill('50');
  await button(lab, 'Start lab').click();
  await expect(lab.getByRole('group', { name: '2 partitions' })).toContainText(/sending \d\d\/s/);
  await expect(lab.getByRole('list', { name: 'Tasks' })).toHaveText(/^Cause an outage/);

  await button(lab, 'Stop lab').click();
  await page.reload();
  await expect(lab.getByLabel('Outage to survive')).toHaveValue('5 min');
  await expect(lab).toContainText('You need at least 2 partitions');
});

test('the lessons are listed in order with progress, and link to each other', async ({ page }) => {
  await page.goto('/');
  const list = page.getByRole('navigation', { name: 'Lessons' });
  const titles = await list.getByRole('link').allInnerTexts();
  await list.getByRole('link').first().click();
  await page
    .getByRole('navigation', { name: 'In this lesson' })
    .getByText('Which order survives')
    .click();
  await expect(page.getByRole('heading', { name: 'Which order survives' })).toBeInViewport();
  await button(page, 'Reveal answer').first().click();
  await button(page, 'I remembered').click();

  for (const title of titles) {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await page.locator('a[rel=next]').click();
  }
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Write it yourself');
  await page.getByRole('navigation', { name: 'Site' }).getByText('Lessons').click();
  await expect(list.getByRole('listitem').first()).toContainText(
    /\d+ min · 1 of 5 cards known · 0 of 4 lab tasks/,
  );
});

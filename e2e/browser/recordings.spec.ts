import { expect } from '@playwright/test';
import { readCourse } from '@/lib/course/course';
import { weighPage } from '../support/page-weight';
import { CLI, Product, ROOT } from '../support/product';
import { postJson } from '../support/run-client';
import { button, expectAccessible, LESSON, PHONE, press, test } from './harness';

let product, url;

test.beforeAll(async () => {
  product = new Product({ command: [process.execPath, CLI, '--no-labs'] });
  url = await product.url();
});
test.afterAll(() => product.pressCtrlC());

test('--no-labs says so, and a recording is offered, labelled, steerable and never saved', async ({
  page,
}) => {
  expect(await (await fetch(`${url}/api/health`)).json()).toEqual({ kafka: 'off' });
  expect((await postJson(`${url}/api/runs`, { lab: 'lanes' })).status).toBe(503);

  const fetched = [];
  page.on(
    'request',
    (request) => request.url().includes('/recordings/') && fetched.push(request.url()),
  );
  await page.setViewportSize(PHONE);
  const weight = await weighPage(page);
  await page.goto(url + LESSON);
  const lab = page.locator('#lanes-backlog');
  await expect(lab).toContainText('This site runs without Kafka');
  await expect(lab.getByRole('button', { disabled: true })).toHaveCount(0);
  expect(fetched).toEqual([]);
  await expectAccessible(page);

  await press(page, button(lab, 'Play recorded run'));
  await expect(lab.locator('header')).toContainText('Recorded');
  await expect(lab.getByRole('switch')).toBeChecked();
  await expect(lab.getByRole('switch')).toBeDisabled();
  await expect(lab).toContainText(/need a live broker.*npm start/);
  await expect(button(lab, 'Pause')).toBeFocused();
  await page.keyboard.press('Space');
  await expect(button(lab, 'Play')).toBeVisible();
  await page.keyboard.press('Tab');
  await page.keyboard.press('End');
  await expect(lab).toContainText(/Recorded 2\d\.\d\ss/);
  await expectAccessible(page);

  expect(fetched).toHaveLength(1);
  expect(await weight.scriptKb()).toBeLessThanOrEqual(200);
  expect(await page.evaluate(() => localStorage.getItem('kafka-lanes.progress'))).toBeNull();
});

test('every recording can be drawn by today’s views, from its start to its end', async ({
  page,
}) => {
  for (const { slug, labs } of readCourse(ROOT).lessons) {
    await page.goto(`${url}/lessons/${slug}`);
    for (const { id } of labs.filter(({ recordingId }) => recordingId)) {
      const lab = page.locator(`#${id}`);
      await button(lab, 'Play recorded run').click();
      const scrubber = lab.getByRole('slider');
      const last = Number(await scrubber.getAttribute('max'));
      const pictures = new Set();
      for (const share of [0, 0.3, 0.6, 1]) {
        await scrubber.fill(String(Math.round(share * last)));
        pictures.add(await lab.getByRole('group', { name: 'The run', exact: true }).innerHTML());
        await expect(lab).not.toContainText(/NaN|undefined/);
      }
      expect(pictures.size, id).toBeGreaterThan(2);
      await button(lab, 'Close').click();
    }
  }
});

test('a recorded run is no evidence for a design note', async ({ page }) => {
  await page.goto(`${url}/tools/design`);
  await button(page, 'Play recorded run').click();
  await page.getByRole('slider').press('End');
  await expect(page.getByText(/^Recorded: The recommended design met/)).toBeVisible();
  await expect(page.getByText('Run it first to add evidence')).toBeVisible();
});

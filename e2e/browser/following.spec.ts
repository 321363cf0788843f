import { expect } from '@playwright/test';
import { check, launchChecker, solution } from '../support/checks';
import { Product } from '../support/product';
import { button, expectAccessible, test } from './harness';

// Without a proxy's header, the course takes this browser for its own reader's.
test.use({ extraHTTPHeaders: {} });

test('the page follows the reader’s own checks, and a pass is saved', async ({ page }) => {
  const course = new Product();
  try {
    const { url } = await course.ready();
    await page.goto(`${url}/exercises/survive-a-crash`);
    const panel = page.locator('#check');
    const status = panel.getByRole('status');
    await expect(page.getByText(/^npm --prefix .* start -- check survive-a-crash/)).toBeVisible();
    await button(panel, 'Play a recorded pass').click();
    await expect(status).toHaveText('Recorded');

    const failing = check(course, 'survive-a-crash', solution(1));
    await expect(status).toHaveText('Live');
    await expect(panel.getByText('SIGKILL', { exact: true }).first()).toBeVisible();
    await failing;
    await expect(status).toHaveText('Failed');
    await expect(panel).toContainText(/sent twice.*with no Idempotency-Key/);
    await expectAccessible(page);

    const { command, cwd } = solution(2);
    const killed = launchChecker(course, ['2', '--', ...command], { cwd });
    await expect(status).toHaveText('Live');
    process.kill(killed.pid, 'SIGKILL');
    await expect(status).toHaveText('Not judged');

    await check(course, 'survive-a-crash', solution(2));
    await expect(status).toHaveText('Passed');
    await page.goto(`${url}/review`);
    await expect(page.getByText('1 of 8 passed')).toBeVisible();
    await page.getByRole('button', { name: 'Reset Exercises' }).click();
    await expect(page.getByText('0 of 8 passed')).toBeVisible();
  } finally {
    await course.pressCtrlC();
  }
});

import { expect } from '@playwright/test';
import { weighPage } from '../support/page-weight';
import { button, expectAccessible, PHONE, press, test } from './harness';

/** @param labs by id: its lesson, a phrase that only its own script contains, and its first effect */
export function checkLabs(labs) {
  for (const [labId, { slug, use }] of Object.entries(labs)) {
    test(`${labId} works by keyboard at 390 px, is light and still, and passes axe`, async ({
      page,
    }) => {
      await page.setViewportSize(PHONE);
      const weight = await weighPage(page);
      await page.goto(`/lessons/${slug}`);
      const lab = page.locator(`#${labId}`);
      await press(page, button(lab, 'Start lab'));
      await expect(lab.getByText('Live', { exact: true })).toBeVisible({ timeout: 90_000 });
      await use(page, lab);

      expect(await weight.layoutShift()).toBe(0);
      expect(await weight.scriptKb()).toBeLessThanOrEqual(200);
      const script = await weight.scriptText();
      for (const other of Object.values(labs)) {
        expect(script.includes(other.phrase), other.phrase).toBe(other.slug === slug);
      }

      await lab.getByText('Details', { exact: true }).click();
      await expectAccessible(page);
      await page.setViewportSize({ width: 1280, height: 720 });
      await page.emulateMedia({ colorScheme: 'dark' });
      await expectAccessible(page);
    });
  }
}

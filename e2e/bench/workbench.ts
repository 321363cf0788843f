import { chromium, type Browser } from '@playwright/test';
import { formatCount } from '@/lib/lab/format';
import { systemBrowser } from '../support/browser';
import type { Benchmark, Figures } from './report';
import { withProduct } from './with-product';

/** Pastes keys into a page whose worker is already running, and times the answer. */
async function timePaste(
  browser: Browser,
  url: string,
  keyCount: number,
): Promise<{ totalMs: number; longestTaskMs: number }> {
  const page = await browser.newPage({ permissions: ['clipboard-write'] });
  await page.goto(`${url}/tools/keys`);
  await page.getByRole('textbox', { name: 'Keys' }).fill('');
  await page.getByText('Type or paste some keys').waitFor();
  await page.evaluate(
    `navigator.clipboard.writeText(Array.from({ length: ${keyCount} }, (_, n) => 'user-' + n).join('\\n'))`,
  );
  await page.evaluate(`
    window.longestTaskMs = 0;
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) window.longestTaskMs = Math.max(window.longestTaskMs, duration);
    }).observe({ type: 'longtask' });
  `);

  const pastedAtMs = performance.now();
  await page.keyboard.press('ControlOrMeta+V');
  await page.waitForFunction(
    `document.body.textContent.includes('${formatCount(keyCount)} records')`,
  );
  const totalMs = performance.now() - pastedAtMs;
  const longestTaskMs = await page.evaluate<number>('window.longestTaskMs');
  await page.close();
  return { totalMs, longestTaskMs };
}

async function measure(url: string): Promise<Figures> {
  const browser = await chromium.launch({ executablePath: systemBrowser() });
  try {
    const small = await timePaste(browser, url, 10_000);
    const large = await timePaste(browser, url, 100_000);
    return {
      tenfoldKeysCost: large.totalMs / small.totalMs,
      longestTaskMs: large.longestTaskMs,
      tenThousandKeysMs: small.totalMs,
      hundredThousandKeysMs: large.totalMs,
    };
  } finally {
    await browser.close();
  }
}

export const benchmark: Benchmark = {
  measure: () => withProduct(measure),
  targets: { tenfoldKeysCost: { atMost: 12 }, longestTaskMs: { atMost: 200 } },
};

import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

export interface PageWeight {
  /** Script files, and the scripts inside the page itself, gzipped. */
  scriptKb(): Promise<number>;
  scriptText(): Promise<string>;
  /** The sum of every layout shift, including those just after a click. */
  layoutShift(): Promise<number>;
}

/** Call this before the page loads. */
export async function weighPage(page: Page): Promise<PageWeight> {
  const scripts: Promise<Buffer | string>[] = [];
  page.on('response', (response) => {
    const type = response.request().resourceType();
    if (type === 'script') scripts.push(response.body());
    if (type === 'document') {
      scripts.push(
        response.text().then((html) => html.match(/<script>.*?<\/script>/gs)?.join('') ?? ''),
      );
    }
  });
  await page.addInitScript(`
    window.layoutShift = 0;
    new PerformanceObserver((list) => {
      for (const { value } of list.getEntries()) window.layoutShift += value;
    }).observe({ type: 'layout-shift', buffered: true });
  `);
  return {
    scriptKb: async () =>
      (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) /
      1_000,
    scriptText: async () => (await Promise.all(scripts)).join(''),
    layoutShift: () => page.evaluate<number>('window.layoutShift'),
  };
}

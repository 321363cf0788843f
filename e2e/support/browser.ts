import { execFileSync } from 'node:child_process';
import which from 'which';

const SYSTEM_BROWSERS = [
  'chromium',
  'google-chrome-stable',
  'google-chrome',
  'chromium-browser',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
];

/** Undefined leaves the choice to Playwright, which then uses its own Chromium. */
export function systemBrowser(): string | undefined {
  return (
    SYSTEM_BROWSERS.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined
  );
}

export function ensureBrowser(): void {
  if (!systemBrowser())
    execFileSync('npx', ['playwright', 'install', 'chromium'], { stdio: 'inherit' });
}

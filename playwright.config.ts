import { defineConfig } from '@playwright/test';
import { LIGHT_WINDOWS, systemBrowser } from './e2e/support/browser';

/** These start, share, stop and break copies of the course, so `npm run test:product` runs them. */
const WITH_OWN_LAUNCHERS = [
  'export.spec.ts',
  'faults.spec.ts',
  'following.spec.ts',
  'progress.spec.ts',
];

export default defineConfig({
  testDir: 'e2e/browser',
  globalSetup: './e2e/browser/setup.ts',
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  projects: [
    { name: 'pages', testIgnore: WITH_OWN_LAUNCHERS },
    { name: 'faults', testMatch: WITH_OWN_LAUNCHERS },
  ],
  use: {
    // Set by the global setup, which runs before the workers read this file.
    baseURL: process.env.COURSE_URL,
    // Behind a proxy the course keeps no progress file, so tests that share it share no progress.
    extraHTTPHeaders: { 'X-Forwarded-For': '127.0.0.1' },
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: systemBrowser(), args: [LIGHT_WINDOWS] },
    screenshot: 'only-on-failure',
  },
});

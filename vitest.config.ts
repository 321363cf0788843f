import { defineConfig } from 'vitest/config';

/** These mostly wait, so a few files can share two cores. The groups run one after another. */
const onRealProcesses = (name: string, groupOrder: number, maxWorkers: number) => ({
  extends: true as const,
  test: {
    name,
    include: [`e2e/${name}/**/*.test.ts`],
    globalSetup: ['e2e/support/fill-cache.ts'],
    maxWorkers,
    // A check mostly waits too, so several share a file's broker.
    maxConcurrency: 5,
    sequence: { groupOrder },
    testTimeout: 480_000,
    hookTimeout: 480_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    reporters: 'verbose',
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{lib,components,e2e/content,e2e/bench,scripts}/**/*.test.ts'],
          maxWorkers: 2,
          testTimeout: 60_000,
        },
      },
      onRealProcesses('kafka', 1, 3),
      onRealProcesses('product', 2, 2),
      onRealProcesses('check', 3, 1),
      // These compare a quiet machine with a busy one, so nothing may run beside them.
      onRealProcesses('fairness', 4, 1),
      onRealProcesses('interop', 5, 1),
    ],
  },
});

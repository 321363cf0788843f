import { defineConfig } from 'vitest/config';

/** One file at a time: these measure real waits, and would disturb each other on a small machine. */
const onRealProcesses = (name: string, groupOrder: number, globalSetup: string[] = []) => ({
  extends: true as const,
  test: {
    name,
    include: [`e2e/${name}/**/*.test.ts`],
    globalSetup,
    fileParallelism: false,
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
          include: ['{lib,components,e2e/content}/**/*.test.ts'],
          testTimeout: 60_000,
        },
      },
      onRealProcesses('kafka', 1, ['e2e/kafka/setup.ts']),
      onRealProcesses('product', 2),
      onRealProcesses('interop', 3, ['e2e/kafka/setup.ts']),
    ],
  },
});

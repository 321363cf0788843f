import { ensureReady } from './checkout/ready.mjs';
import { installedTool, runOrExit } from './checkout/run.mjs';

/** Each suite's projects, by the tool that runs them. */
const COURSE_SUITE = { vitest: ['unit', 'kafka'], playwright: ['pages'] };
const OTHER_SUITES = {
  product: { vitest: ['product', 'check', 'fairness'], playwright: ['faults'] },
  interop: { vitest: ['interop'] },
};
const suite =
  Object.entries(OTHER_SUITES).find(([name]) => process.argv.includes(name))?.[1] ?? COURSE_SUITE;

await ensureReady();

for (const [tool, projects] of Object.entries(suite)) {
  const command = [installedTool(tool), tool === 'vitest' ? 'run' : 'test'];
  await runOrExit([...command, ...projects.map((project) => `--project=${project}`)]);
}

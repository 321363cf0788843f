import { ensureReady } from './checkout/ready.mjs';
import { installedTool, runOrExit } from './checkout/run.mjs';

await ensureReady();

if (process.argv.includes('interop')) {
  await runOrExit([installedTool('vitest'), 'run', '--project=interop']);
} else {
  await runOrExit([installedTool('vitest'), 'run', '--project=!interop']);
  await runOrExit([installedTool('playwright'), 'test']);
}

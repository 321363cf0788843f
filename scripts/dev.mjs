import { SERVER_BUNDLE } from './checkout/build.mjs';
import { ensureReady, runCommand, stopWithParent } from './checkout/ready.mjs';

stopWithParent();
await ensureReady(['--server-only']);

// The launcher restarts the lab server whenever this watcher changes its bundle.
const { context } = await import('esbuild');
await (await context({ ...SERVER_BUNDLE, logLevel: 'warning' })).watch();

process.env.NEXT_TELEMETRY_DISABLED = '1';
process.argv.push('--dev');
await runCommand();

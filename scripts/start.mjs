import { ensureReady, runCommand, stopWithParent } from './checkout/ready.mjs';

const onlyAsks = process.argv.some((arg) =>
  ['-h', '--help', '-V', '--version', 'doctor'].includes(arg),
);

stopWithParent();
await ensureReady(onlyAsks ? ['--server-only'] : []);
await runCommand();

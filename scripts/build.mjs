import { ensureServerBuilt, ensureSiteBuilt } from './checkout/build.mjs';
import { markInstalled } from './checkout/install.mjs';

const isAfterInstall =
  process.env.npm_lifecycle_event === 'prepare' &&
  ['install', 'ci'].includes(process.env.npm_command ?? '');

if (isAfterInstall) await markInstalled();
await ensureServerBuilt();
if (!process.argv.includes('--server-only')) await ensureSiteBuilt();

import { ensureInstalled } from './checkout/install.mjs';

await ensureInstalled();
// It needs the installed packages, so it is loaded only now.
await import('./checkout/export.mjs');

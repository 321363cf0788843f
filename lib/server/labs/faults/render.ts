import { RENDER_MS } from '../../../lab/faults/state';

/** Stands in for synchronous work. It holds its thread without using a core that others need. */
export function renderNewsletter(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENDER_MS);
}

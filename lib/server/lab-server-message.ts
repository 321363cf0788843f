import type { Health } from '../lab/health';

/** What the lab server tells the launcher. */
export type LabServerMessage = { port: number; key: string } | { health: Health };

/** Carries the key, which shows that a request has passed the launcher's checks of host and origin. */
export const KEY_HEADER = 'x-lab-key';

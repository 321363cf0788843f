import type { Health } from '../lab/health';

/** What the lab server tells the launcher. */
export type LabServerMessage = { port: number } | { health: Health };

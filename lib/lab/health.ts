export interface Problem {
  reason: string;
  remedy: string;
  /** A shell command that carries out the remedy. */
  command?: string;
}

/** The body of `GET /api/health`. */
export type Health =
  | { kafka: 'off' }
  | { kafka: 'starting'; step: string }
  | { kafka: 'ready'; version: string; broker: string }
  | ({ kafka: 'unavailable' } & Problem);

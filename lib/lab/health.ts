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
  | {
      kafka: 'ready';
      /** An outside cluster does not tell its version. */
      version: string | null;
      broker: string;
      isOutside?: true;
      /** Given only where the server allows smaller backlogs than a lab's settings do. */
      maxBacklog?: number;
    }
  | ({ kafka: 'unavailable' } & Problem);

export const OWN_BROKER_ONLY: Problem = {
  reason:
    'This lab changes brokers, partitions or their settings, so it never runs on an outside cluster.',
  remedy: 'To run it on the course’s local cluster, start the course without KAFKA_BROKERS.',
};

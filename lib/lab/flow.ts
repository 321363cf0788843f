/** What has become of a steady flow of mail. */
export interface FlowState {
  written: number;
  sent: number;
  duplicates: number;
  sentPerSecond: number | null;
  /** Null when nothing waits. */
  oldestWaitingMs: number | null;
  latencyP50Ms: number | null;
}

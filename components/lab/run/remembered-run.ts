/** Enough to find a run again after a reload. Session storage keeps it to this tab. */
export interface RememberedRun<Scenario> {
  runId: string;
  scenario: Scenario;
}

const keyFor = (labId: string): string => `kafka-lanes.run.${labId}`;

export function recallRun<Scenario>(labId: string): RememberedRun<Scenario> | null {
  try {
    return JSON.parse(sessionStorage.getItem(keyFor(labId)) ?? 'null') as RememberedRun<Scenario>;
  } catch {
    return null;
  }
}

export function rememberRun<Scenario>(labId: string, run: RememberedRun<Scenario> | null): void {
  try {
    sessionStorage.setItem(keyFor(labId), JSON.stringify(run));
  } catch {
    // Where storage is blocked, the lab still works; only a reload loses it.
  }
}

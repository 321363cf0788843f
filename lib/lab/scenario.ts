import { z } from 'zod';
import type { LabContract } from './contract';
import { groupsContract } from './groups/schema';
import { growthContract } from './growth/schema';
import { keysContract } from './keys/schema';
import { lanesContract, lanesSettingsSchema } from './lanes/schema';
import { logContract } from './log/schema';
import { orderingContract } from './ordering/schema';
import { replicationContract } from './replication/schema';
import { sizingContract, sizingSettingsSchema } from './sizing/schema';

const noSettings = z.strictObject({}).prefault({});

/** A lab and its settings: what a lesson describes and what starts a run. */
export const scenarioSchema = z.discriminatedUnion('lab', [
  z.strictObject({ lab: z.literal('log'), settings: noSettings }),
  z.strictObject({ lab: z.literal('keys'), settings: noSettings }),
  z.strictObject({ lab: z.literal('ordering'), settings: noSettings }),
  z.strictObject({ lab: z.literal('groups'), settings: noSettings }),
  z.strictObject({ lab: z.literal('sizing'), settings: sizingSettingsSchema.prefault({}) }),
  z.strictObject({ lab: z.literal('growth'), settings: noSettings }),
  z.strictObject({ lab: z.literal('replication'), settings: noSettings }),
  z.strictObject({ lab: z.literal('lanes'), settings: lanesSettingsSchema.prefault({}) }),
]);

export type Scenario = z.output<typeof scenarioSchema>;
export type LabName = Scenario['lab'];
export type ScenarioOf<Name extends LabName> = Extract<Scenario, { lab: Name }>;

export const LAB_CONTRACTS: Record<LabName, LabContract> = {
  log: logContract,
  keys: keysContract,
  ordering: orderingContract,
  groups: groupsContract,
  sizing: sizingContract,
  growth: growthContract,
  replication: replicationContract,
  lanes: lanesContract,
};

export function measurementsOf({ lab, settings }: Scenario): string[] {
  // The scenario pairs each lab with its own settings, which the table's one type cannot say.
  return LAB_CONTRACTS[lab].measurements(settings as never);
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

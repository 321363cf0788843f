import { z } from 'zod';
import { commitsContract, commitsSettingsSchema } from './commits/schema';
import type { LabContract } from './contract';
import { demandSchema, designContract } from './design/schema';
import { faultsContract, faultsSettingsSchema } from './faults/schema';
import { groupsContract } from './groups/schema';
import { growthContract } from './growth/schema';
import { keysContract } from './keys/schema';
import { lanesContract, lanesSettingsSchema } from './lanes/schema';
import { logContract } from './log/schema';
import { orderingContract } from './ordering/schema';
import { raceContract, raceSettingsSchema } from './race/schema';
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
  z.strictObject({ lab: z.literal('race'), settings: raceSettingsSchema.prefault({}) }),
  z.strictObject({ lab: z.literal('faults'), settings: faultsSettingsSchema.prefault({}) }),
  z.strictObject({ lab: z.literal('commits'), settings: commitsSettingsSchema.prefault({}) }),
  z.strictObject({ lab: z.literal('design'), settings: demandSchema.prefault({}) }),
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
  race: raceContract,
  faults: faultsContract,
  commits: commitsContract,
  design: designContract,
};

export function measurementsOf({ lab, settings }: Scenario): string[] {
  // The scenario pairs each lab with its own settings, which the table's one type cannot say.
  return LAB_CONTRACTS[lab].measurements(settings as never);
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

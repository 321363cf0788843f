import { z } from 'zod';
import { lanesActionSchema, lanesSettingsSchema } from './lanes/schema';
import { LANES_MEASUREMENTS, LANES_TASKS } from './lanes/state';

/** A lab and its settings: what a lesson describes and what starts a run. */
export const scenarioSchema = z.discriminatedUnion('lab', [
  z.strictObject({ lab: z.literal('lanes'), settings: lanesSettingsSchema.prefault({}) }),
]);

export type Scenario = z.output<typeof scenarioSchema>;
export type LabName = Scenario['lab'];

interface LabContract {
  actionSchema: z.ZodType;
  tasks: readonly string[];
  measurements: readonly string[];
}

/** What each lab accepts and reports. */
export const LAB_CONTRACTS: Record<LabName, LabContract> = {
  lanes: { actionSchema: lanesActionSchema, tasks: LANES_TASKS, measurements: LANES_MEASUREMENTS },
};

export function describeIssue(issue: z.core.$ZodIssue): string {
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

import { z } from 'zod';
import { lanesActionSchema, lanesSettingsSchema } from './lanes/schema';
import { LANES_TASKS, longestWaitMeasurement } from './lanes/state';

/** A lab and its settings: what a lesson describes and what starts a run. */
export const scenarioSchema = z.discriminatedUnion('lab', [
  z.strictObject({ lab: z.literal('lanes'), settings: lanesSettingsSchema.prefault({}) }),
]);

export type Scenario = z.output<typeof scenarioSchema>;
export type LabName = Scenario['lab'];
export type ScenarioOf<Name extends LabName> = Extract<Scenario, { lab: Name }>;

interface LabContract {
  actionSchema: z.ZodType;
  tasks: readonly string[];
  measurements: (settings: Scenario['settings']) => string[];
}

/** What each lab accepts and reports. */
export const LAB_CONTRACTS: Record<LabName, LabContract> = {
  lanes: {
    actionSchema: lanesActionSchema,
    tasks: LANES_TASKS,
    measurements: ({ designs }) => designs.map(longestWaitMeasurement),
  },
};

export function describeIssue(issue: z.core.$ZodIssue): string {
  return issue.path.length > 0 ? `${issue.path.join('.')}: ${issue.message}` : issue.message;
}

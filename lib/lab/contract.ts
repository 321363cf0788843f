import type { z } from 'zod';

/** What a lab accepts and what it reports. */
export interface LabContract<Settings = never> {
  actionSchema: z.ZodType;
  tasks: readonly string[];
  measurements: (settings: Settings) => string[];
}

import { z } from 'zod';
import type { LabContract } from '../contract';
import { RACE_DESIGN_IDS } from './designs';
import { MAX_ENTRANTS, TRAFFIC_SHAPE_IDS, type RaceSettings } from './heat';
import { MAX_SEED } from './link';
import { RACE_TASKS } from './state';

export const raceSettingsSchema = z.strictObject({
  designs: z
    .array(z.enum(RACE_DESIGN_IDS))
    .min(1)
    .max(MAX_ENTRANTS)
    .refine((ids) => new Set(ids).size === ids.length, 'name each design once')
    .default(['one-topic', 'two-lanes']),
  traffic: z.enum(TRAFFIC_SHAPE_IDS).default('backlog'),
  seed: z.int().min(0).max(MAX_SEED).default(7),
});

export const raceContract: LabContract<RaceSettings> = {
  actionSchema: z.never('a race takes no actions'),
  tasks: RACE_TASKS,
  measurements: ({ designs, traffic }) =>
    designs.flatMap((id) => [`${traffic}.${id}.longest-urgent-wait`, `${traffic}.${id}.bulk-sent`]),
};

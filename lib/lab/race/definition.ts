import { z } from 'zod';
import { defineLab } from '../definition';
import { clearOf } from '../measurement';
import { LATE_MS } from '../round';
import { MAX_DESIGNS, RACE_DESIGN_IDS, TRAFFIC_SHAPE_IDS } from './plan';
import { MAX_SEED } from './link';
import type { RaceState } from './state';

/** About a tenth of what a race's workers can send. A design that sends more has kept bulk mail flowing. */
const TRICKLE_MAILS = 120;

const raceSettingsSchema = z.strictObject({
  designs: z
    .array(z.enum(RACE_DESIGN_IDS))
    .min(1)
    .max(MAX_DESIGNS)
    .refine((ids) => new Set(ids).size === ids.length, 'name each design once')
    .default(['one-topic', 'two-lanes']),
  traffic: z.enum(TRAFFIC_SHAPE_IDS).default('backlog'),
  seed: z.int().min(0).max(MAX_SEED).default(7),
});

export const race = defineLab<RaceState>()({
  settings: raceSettingsSchema,
  tasks: ['raced-backlog', 'raced-surge', 'raced-flood', 'raced-hang', 'bulk-starved'],
  measurements: ({ designs, traffic }) => [
    {
      names: designs.map((id) => `${traffic}.${id}.longest-urgent-wait`),
      kind: 'time',
      // The conclusion is which designs kept a reset late.
      isSettled: clearOf(LATE_MS),
      task: `raced-${traffic}`,
    },
    {
      names: designs.map((id) => `${traffic}.${id}.bulk-sent`),
      kind: 'rate',
      isSettled: clearOf(TRICKLE_MAILS),
    },
  ],
  // Strict priority's paused consumers fetch forty times a second, which costs as much as a design.
  runsAtOnce: ({ designs }) =>
    Math.min(9, 18 / (designs.length + Number(designs.includes('strict-priority')))),
});

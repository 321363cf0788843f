import { z } from 'zod';
import { defineLab } from '../definition';
import { clearOf } from '../measurement';
import { MAX_BACKLOG } from './backlog-limit';
import { LANES_DESIGN_IDS } from './plan';
import { longestWaitMeasurement, type LanesState } from './state';

const MAX_CLIENTS = 50;
const HELD_UP_SHARE = 0.1;

const name = (maxChars: number): z.ZodString =>
  z
    .string()
    .max(maxChars)
    .regex(/^[a-zA-Z0-9][\w.-]*$/, 'use letters, digits, ".", "_" and "-"');

const noun = z.string().trim().min(1).max(24);

/** Kafka takes two names that differ only in "." and "_" for the same. */
const asKafkaSeesIt = (topic = ''): string => topic.replaceAll('.', '_');

export const lanesSettingsSchema = z
  .strictObject({
    designs: z
      .array(z.enum(LANES_DESIGN_IDS))
      .min(1)
      .max(4)
      .refine((ids) => new Set(ids).size === ids.length, 'name each design once')
      .default(['one-topic', 'two-lanes']),
    backlog: z.int().min(1).max(MAX_BACKLOG).default(50_000),
    urgentPerSecond: z.number().min(0.1).max(200).default(5),
    capacityPerSecond: z.number().min(100).max(20_000).default(2_000),
    urgentShare: z.number().min(0.01).max(0.9).default(0.1),
    seed: z.int().min(0).max(0xffff_ffff).default(7),
    topic: name(120).default('communication.email-sending'),
    highTopic: name(140).optional(),
    clientPriorities: z
      .record(name(64), z.enum(['high', 'normal']))
      .refine((table) => Object.keys(table).length <= MAX_CLIENTS, `at most ${MAX_CLIENTS} clients`)
      .default({ accounts: 'high' }),
    urgentClient: name(64).default('accounts'),
    bulkClient: name(64).default('newsletter'),
    nouns: z
      .strictObject({
        oneUrgent: noun.default('a password reset'),
        urgent: noun.default('password resets'),
        bulk: noun.default('newsletters'),
        provider: noun.default('email provider'),
      })
      .prefault({}),
  })
  .refine((settings) => settings.urgentClient !== settings.bulkClient, {
    path: ['bulkClient'],
    error: 'must differ from urgentClient',
  })
  .refine(({ topic, highTopic }) => asKafkaSeesIt(topic) !== asKafkaSeesIt(highTopic), {
    path: ['highTopic'],
    error: 'must differ from topic',
  });

export type LanesSettings = z.output<typeof lanesSettingsSchema>;

export const lanes = defineLab<LanesState>()({
  settings: lanesSettingsSchema,
  actions: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('backlog'), on: z.boolean() }),
    z.strictObject({ type: z.literal('pause'), on: z.boolean() }),
    z.strictObject({ type: z.literal('send-urgent') }),
  ]),
  tasks: [
    'followed-when-idle',
    'backlog-written',
    'followed-behind-backlog',
    'backlog-drained',
    'paused-with-backlog',
    'backlog-cancelled',
  ],
  measurements: ({ designs, backlog, capacityPerSecond }) => [
    {
      names: designs.map(longestWaitMeasurement),
      kind: 'time',
      // The lesson works this wait out to the second, so half of the usual loss disturbs it.
      leverage: 2,
      // The conclusion is which designs keep urgent mail waiting for a good part of the backlog's time.
      isSettled: clearOf((HELD_UP_SHARE * 1_000 * backlog) / capacityPerSecond),
      task: 'backlog-drained',
    },
  ],
  // Each urgent mail is a fetch and a commit in each design. A backlog asks for room of its own.
  runsAtOnce: ({ designs, urgentPerSecond }) => {
    const extra = Math.max(0, designs.length * urgentPerSecond - 10) / 6;
    return Math.max(3, 120 / (1 + extra + (designs.includes('more-partitions') ? 4 : 0)));
  },
});

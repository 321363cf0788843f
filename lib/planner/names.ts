import type { ByKind } from '../lab/kind';
import { laneOf, type Lane } from '../lab/lane';
import type { Plan } from './plan';

/** The reader's own words. They never leave the browser. */
export interface Names {
  service: string;
  topic: string;
  keyField: string;
  /** Both are blank unless the mail has a topic today. */
  existingTopic: string;
  existingGroup: string;
}

export const EXAMPLE_NAMES: Names = {
  service: 'Email service',
  topic: 'communication.email-sending',
  keyField: 'userId',
  existingTopic: '',
  existingGroup: '',
};

export const MAX_NAME_CHARS = 200;
const PARKED_RETENTION_MS = 30 * 86_400_000;

export function tidyNames(names: Names): Names {
  const entries = Object.entries<string>({ ...names }).map(([name, text]) => [name, text.trim()]);
  return Object.fromEntries(entries) as Names;
}

export function hasExistingTopic({ demand }: Pick<Plan, 'demand'>, names: Names): boolean {
  return demand.existingPartitions !== null || names.existingTopic + names.existingGroup !== '';
}

/** For names that have been tidied. */
export function nameError(name: keyof Names, names: Names, hasExisting: boolean): string | null {
  const text = names[name];
  if (text.length > MAX_NAME_CHARS) return `Use at most ${MAX_NAME_CHARS} characters.`;
  if (name === 'topic' && hasExisting) return null;
  if (text === '') {
    if (name === 'existingGroup')
      return hasExisting ? 'Needed to export: a new group would send all old mail again.' : null;
    if (name === 'existingTopic') return hasExisting ? 'Needed to export.' : null;
    return 'A name is needed.';
  }
  // The first character matters too: a command would take `-x` for an option.
  return !/topic/i.test(name) || /^[a-zA-Z0-9][\w.-]*$/.test(text)
    ? null
    : 'A topic name takes letters, digits, “.”, “_” and “-”, and starts with a letter or digit.';
}

export interface Topics extends ByKind<Lane> {
  retry: Omit<Lane, 'groupId'>;
  deadLetter: Omit<Lane, 'groupId'> & { retentionMs: number };
  /** What becomes of the topic that exists today. A topic cannot lose partitions, so one order for all mail may replace it. */
  existing: 'none' | 'kept' | 'grown' | 'replaced';
  /** Whether it is kept although the reader has not said how many partitions it has. */
  isUnsized: boolean;
}

function fateOfExisting(plan: Plan, names: Names): Topics['existing'] {
  const { existingPartitions, ordering } = plan.demand;
  if (!hasExistingTopic(plan, names)) return 'none';
  if (existingPartitions === plan.bulk.partitions) return 'kept';
  if (existingPartitions === null) return ordering === 'total' ? 'replaced' : 'kept';
  return existingPartitions < plan.bulk.partitions ? 'grown' : 'replaced';
}

export function topicsOf(plan: Plan, names: Names): Topics {
  const base = names.existingTopic || names.topic;
  const existing = fateOfExisting(plan, names);
  const { partitions } = plan.bulk;
  const own = laneOf(existing === 'replaced' ? `${base}.v2` : base, partitions);
  const bulk =
    existing === 'replaced' ? own : { ...own, groupId: names.existingGroup || own.groupId };
  const high = laneOf(`${base}.high-priority`, plan.urgent.partitions);
  return {
    urgent: plan.design === 'one-topic' ? bulk : high,
    bulk,
    retry: { topic: `${base}.retries`, partitions: plan.workers },
    deadLetter: { topic: `${base}.dead-letters`, partitions: 1, retentionMs: PARKED_RETENTION_MS },
    existing,
    isUnsized: existing === 'kept' && plan.demand.existingPartitions === null,
  };
}

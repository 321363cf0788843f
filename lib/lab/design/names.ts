import type { PlannedLane } from './plan';

/** The reader's own words. They never leave the browser. */
export interface Names {
  service: string;
  topic: string;
  keyField: string;
}

export const EXAMPLE_NAMES: Names = {
  service: 'Email service',
  topic: 'communication.email-sending',
  keyField: 'userId',
};

export const MAX_NAME_CHARS = 200;

/** The starting character matters too: a command would take `-x` for an option. */
export function nameError(name: keyof Names, text: string): string | null {
  const trimmed = text.trim();
  if (trimmed === '') return 'A name is needed.';
  if (trimmed.length > MAX_NAME_CHARS) return `Use at most ${MAX_NAME_CHARS} characters.`;
  return name !== 'topic' || /^[a-zA-Z0-9][\w.-]*$/.test(trimmed)
    ? null
    : 'A topic name takes letters, digits, “.”, “_” and “-”, and starts with a letter or digit.';
}

export function topicOf(lane: PlannedLane, { topic }: Names): string {
  return lane.name === 'High lane' ? `${topic}.high-priority` : topic;
}

export function deadLetterTopic({ topic }: Names): string {
  return `${topic}.dead-letters`;
}

export function tidyNames({ service, topic, keyField }: Names): Names {
  return { service: service.trim(), topic: topic.trim(), keyField: keyField.trim() };
}

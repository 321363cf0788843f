import { countOvertaken } from '@/lib/lab/overtaken';
import type { LogState } from '@/lib/lab/log/state';
import type { TaskOf } from '@/lib/lab/scenario';
import type { Narration } from '../panel/narration';
import { isFairlyMeasured, nextStep, type Shown } from '../panel/next-step';

function describe({ messages, readers }: LogState): string {
  const behind = readers.filter(({ read }) => read.length < messages.length);
  const [off, otherOff] = behind.filter(({ isReading }) => !isReading);
  if (otherOff) return 'Both readers are switched off, and the messages wait for them.';
  if (off)
    return `The ${off.name} is switched off, and its messages wait: reading removes nothing.`;
  // A reader that follows the writes is always a message or two behind.
  const busy = behind.find(({ read }) => messages.length - read.length > 2);
  if (busy) return `The ${busy.name} is working through the log, with its own cursors.`;
  const mixed = readers.find(({ read }) => countOvertaken(read) > 0);
  return mixed
    ? `The ${mixed.name} read out of the send order, which holds only within a partition.`
    : 'Each reader has its own cursors, and so far has read in the send order.';
}

export function narrate(state: LogState, shown: Shown): Narration {
  const { messages, readers } = state;
  if (messages.length === 0) {
    return { happening: 'The topic is empty.', next: 'Type a message, or send the samples.' };
  }
  const behind = readers.filter(({ read }) => read.length < messages.length);
  const off = behind.findLast(({ isReading }) => !isReading);
  const letItRead = off ? `Now switch on the ${off.name}.` : 'Let it finish.';
  const replay = behind.length > 0 ? letItRead : 'Rewind a reader, and compare the orders.';
  const step = nextStep<TaskOf<'log'>>(shown, {
    typed: 'Type a message of your own.',
    sampled: 'Send the samples, and let them land.',
    'read-twice': letItRead,
    replayed: replay,
  });
  const isMeasured = isFairlyMeasured(shown, 'late-on-replay-percent');
  return { happening: describe(state), next: step ?? (isMeasured ? undefined : replay) };
}

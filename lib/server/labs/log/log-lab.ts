import pLimit from 'p-limit';
import { laneOf } from '../../../lab/lane';
import { countOvertaken } from '../../../lab/overtaken';
import {
  LOG_PARTITIONS,
  MAX_MESSAGES,
  READERS,
  SAMPLE_COUNT,
  type LogState,
  type StoredMessage,
} from '../../../lab/log/state';
import type { ActionOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../lab';
import { Reader } from './reader';

const SAMPLES = ['Welcome', 'Receipt', 'Digest', 'Invite', 'Alert', 'Survey'];
/** Longer than a read, so that a reader who is following keeps the send order. */
const SAMPLE_GAP_MS = 300;
/** A shorter replay says too little about order to answer the guess. */
const MIN_REPLAY = 6;

/** One small topic that the reader writes to by hand, and two groups that read it. */
export async function startLogLab(context: LabContext<'log'>): Promise<LiveLab<'log'>> {
  const { scope, report } = context;
  const topic = `${scope.prefix}.emails`;
  const readers = READERS.map((name) => new Reader(name, topic, scope));
  report.step('Creating the topic');
  await scope.createTopics([laneOf(topic, LOG_PARTITIONS)]);
  report.step('Starting two readers');
  const [producer] = await Promise.all([scope.placingProducer(), ...readers.map((r) => r.start())]);
  readers[1]?.setReading(false);
  const offsets = await OffsetWatch.start(
    context,
    readers.map(({ lane }) => lane),
  );

  const messages: StoredMessage[] = [];
  const inTurn = pLimit(1);
  let acceptedCount = 0;

  function append(texts: string[], task: 'typed' | 'sampled'): void {
    if (acceptedCount + texts.length > MAX_MESSAGES) {
      throw new Refusal(
        409,
        `This lab holds ${MAX_MESSAGES} messages. Stop it and start again for an empty topic.`,
      );
    }
    acceptedCount += texts.length;
    scope.background(() =>
      inTurn(async () => {
        for (const [index, text] of texts.entries()) {
          await scope.pause(index === 0 ? 0 : SAMPLE_GAP_MS);
          const [position] = await producer.send([{ topic, value: text }]);
          if (position) messages.push({ text, ...position });
        }
        report.taskDone(task);
      }),
    );
  }

  function act(action: ActionOf<'log'>): void {
    const reader = readers.find(({ name }) => 'reader' in action && name === action.reader);
    if (action.type === 'append') append([action.text], 'typed');
    else if (action.type === 'read') reader?.setReading(action.on);
    else if (action.type === 'rewind') reader?.rewind(messages.length);
    else append([...SAMPLES, ...SAMPLES].slice(0, SAMPLE_COUNT), 'sampled');
  }

  function readOrder(reader: Reader): number[] {
    return reader.read
      .map((at) =>
        messages.findIndex((m) => m.partition === at.partition && m.offset === at.offset),
      )
      .filter((index) => index >= 0);
  }

  function measureReplay(order: number[]): void {
    const value = (100 * countOvertaken(order)) / order.length;
    const caveat = `fewer than ${MIN_REPLAY} were replayed`;
    if (order.length >= MIN_REPLAY) report.measured('late-on-replay-percent', { value });
    else report.measured('late-on-replay-percent', { value, caveat }, { keepsFirst: true });
  }

  function sample(): LogState {
    // Samples that are still on their way are part of everything.
    const hasReadAll = (read: number[]): boolean =>
      acceptedCount > 0 && new Set(read).size === acceptedCount;
    return {
      messages,
      readers: readers.map((reader) => {
        const { name, isReading, lane, backlogAtStart, hasRewound } = reader;
        const read = readOrder(reader);
        if (name === 'auditor' && hasReadAll(read)) report.taskDone('read-twice');
        if (hasRewound && hasReadAll(read)) report.taskDone('replayed');
        if (backlogAtStart > 0 && read.length >= backlogAtStart)
          measureReplay(read.slice(0, backlogAtStart));
        return { name, isReading, read, ...offsets.of(lane) };
      }),
    };
  }

  return { act, sample };
}

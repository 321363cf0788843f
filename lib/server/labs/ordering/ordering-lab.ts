import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { countLate } from '../../../lab/late';
import { DOMAINS, EVENTS } from '../../../lab/ordering/events';
import { LAYOUT_IDS, LAYOUTS } from '../../../lab/ordering/layouts';
import {
  TRICKLE_EVENTS,
  TRICKLE_GAP_MS,
  type OrderingState,
  type Pace,
} from '../../../lab/ordering/state';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { readAs } from '../../workload/read-as';
import { WorkerPool } from '../worker-pool';

const eventSchema = z.object({ index: z.int() });

/** The same events through four layouts, noting the order in which their handling ends. */
export async function startOrderingLab({
  scope,
  report,
}: LabContext<TaskOf<'ordering'>>): Promise<LiveLab<OrderingState, ActionOf<'ordering'>>> {
  const layouts = LAYOUT_IDS.map((id) => {
    const topic = `${scope.prefix}.${id}.mail-events`;
    const progress = { finished: new Set<number>(), lastFinishedAtMs: 0 };
    return { id, topic, groupId: `${topic}.workers`, ...LAYOUTS[id], ...progress };
  });
  let round: { pace: Pace; eventCount: number; sentAtMs: number } | null = null;

  report.step('Creating topics');
  await scope.createTopics(layouts);
  report.step('Starting a worker for each partition');
  const [producer] = await Promise.all([
    scope.producer(),
    ...layouts.map((layout) =>
      new WorkerPool(scope, layout, () => async ({ message }) => {
        const index = readAs(eventSchema, message.value)?.index ?? NaN;
        const event = EVENTS[index];
        if (!event) return;
        await delay(event.handlerMs);
        layout.finished.add(index);
        layout.lastFinishedAtMs = performance.now();
      }).grow(layout.partitions, layout.partitions),
    ),
  ]);
  const offsets = await OffsetWatch.start(scope, layouts);

  async function write(from: number, to: number): Promise<void> {
    await producer.sendBatch({
      topicMessages: layouts.map(({ topic, key }) => ({
        topic,
        messages: EVENTS.slice(from, to).map((event, at) => ({
          key: key(event),
          value: JSON.stringify({
            index: from + at,
            userId: event.userId,
            sessionId: event.sessionId,
          }),
        })),
      })),
    });
  }

  async function trickle(): Promise<void> {
    for (let index = 0; index < TRICKLE_EVENTS; index += 1) {
      await write(index, index + 1);
      await delay(TRICKLE_GAP_MS, undefined, { signal: scope.signal });
    }
  }

  const isRoundOver = (): boolean =>
    layouts.every(({ finished }) => finished.size >= (round?.eventCount ?? 0));

  function reportIfOver(): void {
    if (!round || !isRoundOver()) return;
    report.taskDone(`${round.pace}-handled`);
    if (round.pace === 'trickle') return;
    for (const { id, finished } of layouts) {
      const value = (100 * countLate([...finished], DOMAINS.user)) / finished.size;
      report.measured(`${id}.late-per-user-percent`, { value });
    }
  }

  function act({ pace }: ActionOf<'ordering'>): void {
    if (!isRoundOver()) throw new Refusal(409, 'The last events are still being handled.');
    // The last round may have ended since the last frame.
    reportIfOver();
    const eventCount = pace === 'burst' ? EVENTS.length : TRICKLE_EVENTS;
    round = { pace, eventCount, sentAtMs: performance.now() };
    for (const layout of layouts) layout.finished.clear();
    scope.background(() => (pace === 'burst' ? write(0, eventCount) : trickle()));
  }

  function sample(): OrderingState {
    reportIfOver();
    return {
      round: round && { pace: round.pace, eventCount: round.eventCount, isOver: isRoundOver() },
      layouts: layouts.map((layout) => {
        const { id, lastFinishedAtMs } = layout;
        const finished = [...layout.finished];
        const perSecond =
          round && finished.length > 0
            ? Math.round((finished.length * 1_000) / (lastFinishedAtMs - round.sentAtMs))
            : null;
        return { id, finished, perSecond, ...offsets.of(layout) };
      }),
    };
  }

  return { act, sample };
}

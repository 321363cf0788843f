import { countLate } from '../../../lab/late';
import { laneOf } from '../../../lab/lane';
import { DOMAINS, EVENTS, type MailEvent } from '../../../lab/ordering/events';
import { LAYOUT_IDS, LAYOUTS } from '../../../lab/ordering/layouts';
import { TRICKLE_EVENTS, TRICKLE_GAP_MS, type OrderingState } from '../../../lab/ordering/state';
import { flatOut, type Pace } from '../../../lab/pace';
import type { ActionOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { mailHandler } from '../../mail/handler';
import { encodeMail, type Mail } from '../../mail/mail';
import { destinationOf, Traffic } from '../../mail/traffic';
import { Workers } from '../../mail/workers';
import { nowMs } from '../../meter/clock';
import type { Judge } from '../../meter/fairness';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';

/** The same events through four layouts, noting the order in which their handling ends. */
export async function startOrderingLab(
  context: LabContext<'ordering'>,
): Promise<LiveLab<'ordering'>> {
  const { scope, fairness, report } = context;
  let round: OrderingState['round'] = null;
  let began = { sequence: 0, atMs: 0, judge: ((): undefined => undefined) as Judge };
  const eventOf = (sequence: number): MailEvent | undefined => EVENTS[sequence - began.sequence];
  const pace = (sequence: number): Pace => flatOut(eventOf(sequence)?.handlerMs ?? 0);

  const layouts = LAYOUT_IDS.map((id) => {
    const { partitions, key } = LAYOUTS[id];
    const lane = laneOf(`${scope.prefix}.${id}.mail-events`, partitions);
    const destination = destinationOf(lane, (mail) => {
      const event = eventOf(mail.sequence);
      return event && key(event);
    });
    const layout = { ...destination, id, lane, finished: [] as number[], lastFinishedAtMs: 0 };
    layout.ledger.onSent(({ sequence, atMs }) => {
      layout.finished.push(sequence - began.sequence);
      layout.lastFinishedAtMs = atMs;
      endRoundIfOver();
    });
    return layout;
  });
  const lanes = layouts.map(({ lane }) => lane);

  report.step('Creating topics');
  await scope.createTopics(lanes);
  report.step('Starting a worker for each partition');
  const [traffic] = await Promise.all([
    Traffic.start(context, layouts),
    ...layouts.map(({ lane, ledger }) =>
      new Workers(scope, [lane]).fill(() => mailHandler(context, ledger, { pace })),
    ),
  ]);
  const offsets = await OffsetWatch.start(context, lanes);

  function endRoundIfOver(): void {
    if (!round || layouts.some(({ finished }) => finished.length < (round?.eventCount ?? 0)))
      return;
    round = { ...round, isOver: true, disturbance: round.disturbance ?? began.judge() };
    report.taskDone(`${round.pace}-handled`);
    for (const { id, finished } of round.pace === 'burst' ? layouts : []) {
      const value = (100 * countLate(finished, DOMAINS.user)) / finished.length;
      report.measured(`${id}.late-per-user-percent`, { value });
    }
  }

  function sendEvent(createdAtMs: number): void {
    const encode = (mail: Mail): string => encodeMail(mail, eventOf(mail.sequence));
    traffic.send({ kind: 'bulk', createdAtMs, encode });
  }

  function act({ pace }: ActionOf<'ordering'>): void {
    if (round?.isOver === false) throw new Refusal(409, 'The last events are still being handled.');
    const isBurst = pace === 'burst';
    const eventCount = isBurst ? EVENTS.length : TRICKLE_EVENTS;
    // The quickest layout takes about a quarter of a round, and a stall is all of a trickle's disorder.
    const judge = fairness.begin({ leverage: 4 });
    round = { pace, eventCount, isOver: false };
    began = { sequence: layouts[0]?.ledger.nextSequence ?? 0, atMs: nowMs(), judge };
    for (const layout of layouts) layout.finished = [];
    if (isBurst) return EVENTS.forEach(() => sendEvent(began.atMs));
    const span = { fromMs: began.atMs, forMs: (eventCount + 0.5) * TRICKLE_GAP_MS };
    traffic.keepSending(() => TRICKLE_GAP_MS, sendEvent, span);
  }

  function sample(): OrderingState {
    return {
      round,
      layouts: layouts.map(({ id, lane, finished, lastFinishedAtMs }) => {
        const perSecond = Math.round((finished.length * 1_000) / (lastFinishedAtMs - began.atMs));
        return {
          id,
          finished,
          perSecond: finished.length > 0 ? perSecond : null,
          ...offsets.of(lane),
        };
      }),
    };
  }

  return { act, sample, isBusy: () => round?.isOver === false };
}

import { countOvertaken } from '../../../lab/overtaken';
import { DOMAINS, EVENTS, type MailEvent } from '../../../lab/ordering/events';
import { LAYOUT_IDS, LAYOUTS } from '../../../lab/ordering/layouts';
import { TRICKLE_EVENTS, TRICKLE_GAP_MS, type OrderingState } from '../../../lab/ordering/state';
import { flatOut, type Pace } from '../../../lab/pace';
import type { ActionOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { startEngine } from '../../mail/engine';
import { encodeMail, type Mail } from '../../mail/mail';
import { inOneTopic } from '../../mail/running-design';
import { nowMs } from '../../meter/clock';
import { since } from '../../meter/fairness';
import type { LabContext, LiveLab } from '../lab';

/** This stands for a record that is repeated from an earlier round. */
const NO_EVENT = { userId: '', sessionId: '', handlerMs: 0 };

/** The same events through four layouts, noting the order in which their handling ends. */
export async function startOrderingLab(
  context: LabContext<'ordering'>,
): Promise<LiveLab<'ordering'>> {
  const { fairness, report } = context;
  let round: OrderingState['round'] = null;
  let began = { sequence: 0, atMs: 0 };
  const eventOf = (sequence: number): MailEvent => EVENTS[sequence - began.sequence] ?? NO_EVENT;
  const handling = { pace: (sequence: number): Pace => flatOut(eventOf(sequence).handlerMs) };

  const layouts = LAYOUT_IDS.map((id) => {
    const { partitions, key } = LAYOUTS[id];
    const keyOf = ({ sequence }: Mail): string | null => key(eventOf(sequence));
    const design = inOneTopic(context, `${id}.mail-events`, { partitions, handling, keyOf });
    const layout = { id, design, finished: [] as number[], lastFinishedAtMs: 0 };
    design.ledger.onSent(({ sequence, atMs }) => {
      layout.finished.push(sequence - began.sequence);
      layout.lastFinishedAtMs = atMs;
      endRoundIfOver();
    });
    return layout;
  });
  const designs = layouts.map(({ design }) => design);
  const { traffic, offsets } = await startEngine(context, designs);

  function endRoundIfOver(): void {
    if (!round || layouts.some(({ finished }) => finished.length < (round?.eventCount ?? 0)))
      return;
    // The quickest layout takes about a quarter of a round, and a stall is all of a trickle's disorder.
    const disturbance = fairness.judge({ span: since(began.atMs), leverage: 4 });
    round = { ...round, isOver: true, disturbance };
    report.taskDone(`${round.pace}-handled`);
    for (const { id, finished } of round.pace === 'burst' ? layouts : []) {
      const value = (100 * countOvertaken(finished, DOMAINS.user)) / finished.length;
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
    round = { pace, eventCount, isOver: false };
    began = { sequence: designs[0]?.ledger.nextSequence ?? 0, atMs: nowMs() };
    for (const layout of layouts) layout.finished = [];
    if (isBurst) return EVENTS.forEach(() => sendEvent(began.atMs));
    const span = { fromMs: began.atMs, toMs: began.atMs + (eventCount + 0.5) * TRICKLE_GAP_MS };
    traffic.keepSending(() => TRICKLE_GAP_MS, sendEvent, span);
  }

  function sample(): OrderingState {
    const states = layouts.map(({ id, design, finished, lastFinishedAtMs }) => {
      const seconds = (lastFinishedAtMs - began.atMs) / 1_000;
      const perSecond = finished.length > 0 ? Math.round(finished.length / seconds) : null;
      return { id, finished, perSecond, ...offsets.of(design.lane) };
    });
    return { round, layouts: states };
  }

  return { act, sample, isBusy: () => round?.isOver === false };
}

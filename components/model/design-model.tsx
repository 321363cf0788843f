import { useMemo, type ReactNode } from 'react';
import { range } from 'd3-array';
import { agreeing, plural } from '@/lib/lab/format';
import {
  longestUrgentWait,
  playTurns,
  sentCount,
  type Arrangement,
  type Arrival,
  type TimedMail,
} from '@/lib/lab/models/turns';
import { useChoice } from './controls';
import { ModelFrame } from './frame';
import { heightOf, QueuesPicture } from './queues-picture';
import { useTurns } from './use-turns';

const TURNS = 12;
const NEWSLETTERS = 22;

const TITLES: Record<Arrangement, string> = {
  'one-topic': 'everything in one topic',
  'two-lanes': 'a worker for each lane',
  'one-consumer': 'each worker fetches from both topics',
  'weighted-shares': 'three resets, then one newsletter',
  'bucket-priority': 'two buckets in one topic',
  'strict-priority': 'resets first, always',
};

const at = (kind: Arrival['kind'], turns: number[]): Arrival[] =>
  turns.map((arrivesAt) => ({ kind, arrivesAt }));
const CAMPAIGN = at('bulk', Array<number>(NEWSLETTERS).fill(0));

const TRAFFIC = {
  Trickle: [...CAMPAIGN, ...at('urgent', [1, 6, 9])],
  Surge: at('urgent', range(0, 9, 2 / 3).map(Math.floor)),
  Flood: [...CAMPAIGN, ...at('urgent', range(0, TURNS, 0.5).map(Math.floor))],
};

type TrafficName = keyof typeof TRAFFIC;

/** Each design opens on the traffic that shows what it is like. */
const OPENING: Partial<Record<Arrangement, TrafficName>> = {
  'weighted-shares': 'Flood',
  'strict-priority': 'Flood',
};

function describeWait(timedMails: TimedMail[]): string {
  const wait = longestUrgentWait(timedMails, TURNS);
  const unsent = timedMails.filter(({ kind, sentAt }) => kind === 'urgent' && sentAt === Infinity);
  if (unsent.length > 0)
    return `At the end, ${plural(unsent.length, 'reset still waits', 'resets still wait')}. The longest wait so far is ${plural(wait, 'turn')}.`;
  return wait === 0
    ? 'Each reset goes in the turn that it arrives.'
    : `The unluckiest reset waits ${plural(wait, 'turn')}.`;
}

export function describeTurns(timedMails: TimedMail[]): string {
  const bulkSent = sentCount(timedMails, 'bulk');
  const idle = 2 * TURNS - bulkSent - sentCount(timedMails, 'urgent');
  return [
    describeWait(timedMails),
    timedMails.some(({ kind }) => kind === 'bulk') &&
      `In ${TURNS} turns, ${bulkSent === NEWSLETTERS ? 'all' : bulkSent || 'none'} of the ${NEWSLETTERS} newsletters ${agreeing(bulkSent, 'goes', 'go')} out.`,
    idle === 0
      ? 'No worker is ever idle.'
      : `The workers stand idle for ${plural(idle, 'turn')} between them.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function DesignModel({ arrangement }: { arrangement: Arrangement }): ReactNode {
  const { turn, ref, restart, pauseButton } = useTurns(TURNS, 2);
  const [traffic, choice] = useChoice(Object.keys(TRAFFIC) as TrafficName[], {
    initial: OPENING[arrangement] ?? 'Trickle',
    onChange: restart,
  });
  const setup = useMemo(() => ({ arrangement, workers: 2, fetchSize: 5 }), [arrangement]);
  const timedMails = useMemo(() => playTurns(setup, TRAFFIC[traffic], TURNS), [setup, traffic]);
  return (
    <ModelFrame
      ref={ref}
      title={TITLES[arrangement]}
      height={heightOf(setup)}
      caption={describeTurns(timedMails)}
      controls={[choice, pauseButton]}
    >
      <QueuesPicture key={traffic} setup={setup} timedMails={timedMails} turn={turn} />
    </ModelFrame>
  );
}

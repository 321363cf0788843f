import { sort } from 'd3-array';
import type { Moment } from '../../check/report';
import { plural } from '../../lab/format';
import type { CheckedMail, Flaw } from './mailroom';
import type { Call } from './provider-desk';
import type { Timeline } from './timeline';

/** An answer that comes sooner than this is told in the same line as its call. */
const SAME_MOMENT_MS = 200;
const CALLS_TOLD_AT_EACH_END = 2;
const SHOWN_KEY_CHARS = 40;

const FLAWS: Record<Flaw, string> = {
  'not-json': ' Its value is cut off, so it is not JSON.',
  tombstone: ' It is a tombstone: its value is null.',
  rejected: '',
  unreachable: '',
};

const ACCEPTANCES = {
  sent: 'The provider accepts it.',
  twice: 'The provider accepts it again, so the recipient gets it twice.',
  'known-key': 'The provider has seen that key before, and sends nothing.',
};

function momentsOf({ copy, idempotencyKey, atMs, acceptance, answer }: Call): Moment[] {
  const key = idempotencyKey
    ? `with Idempotency-Key ${JSON.stringify(idempotencyKey.slice(0, SHOWN_KEY_CHARS))}`
    : 'with no Idempotency-Key';
  const posted = `${copy.name} posts it, ${key}.`;
  const ending = acceptance
    ? { atMs: acceptance.atMs, text: ACCEPTANCES[acceptance.as] }
    : answer && { atMs: answer.atMs, text: `The provider answers ${answer.status}.` };
  if (ending && ending.atMs - atMs < SAME_MOMENT_MS) {
    const isAnswerHeld = (answer?.atMs ?? Infinity) - ending.atMs >= SAME_MOMENT_MS;
    return [
      {
        atMs,
        text: `${posted} ${ending.text}${isAnswerHeld ? ' The answer is slow to come.' : ''}`,
      },
    ];
  }
  return [
    { atMs, text: `${posted} The provider is slow to take it.` },
    ...(ending ? [ending] : []),
  ];
}

function callMoments(calls: Call[]): Moment[] {
  const untold = calls.slice(CALLS_TOLD_AT_EACH_END, -CALLS_TOLD_AT_EACH_END);
  if (!untold[0] || untold.length < 2) return calls.flatMap(momentsOf);
  return [
    ...calls.slice(0, CALLS_TOLD_AT_EACH_END).flatMap(momentsOf),
    { atMs: untold[0].atMs, text: `It is posted ${plural(untold.length, 'more time')}.` },
    ...calls.slice(-CALLS_TOLD_AT_EACH_END).flatMap(momentsOf),
  ];
}

export function placeOf({ kind, partition, offset }: CheckedMail): string {
  return `offset ${offset} of ${kind} partition ${partition}`;
}

/** All that happened to one mail, in order, with any moments that an exercise adds. */
export function storyOf(mail: CheckedMail, timeline: Timeline, more: Moment[] = []): Moment[] {
  const { id, to, flaw, storedAtMs } = mail;
  const when = (atMs: number | null, text: string): Moment[] =>
    atMs === null ? [] : [{ atMs, text }];
  const moments = [
    {
      atMs: storedAtMs,
      text: `${id}, for ${to}, is stored at ${placeOf(mail)}.${flaw ? FLAWS[flaw] : ''}`,
    },
    ...callMoments(mail.calls),
    ...when(mail.requeuedAtMs, 'The worker has written it to Kafka again, to try later.'),
    ...when(mail.parkedAtMs, 'It is in the dead-letter topic.'),
    ...when(mail.committedAtMs, `The group has committed past offset ${mail.offset}.`),
    ...timeline.incidents.filter(({ atMs }) => atMs >= storedAtMs),
    ...more,
  ];
  return sort(
    moments.filter(({ atMs }) => Number.isFinite(atMs)),
    ({ atMs }) => atMs,
  );
}

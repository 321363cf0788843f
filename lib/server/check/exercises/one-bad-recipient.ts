import { range } from 'd3-array';
import { plural } from '../../../lab/format';
import { KINDS } from '../../../lab/kind';
import type { Check } from '../check';
import type { Breach } from '../contract-rules';
import { startAlone } from '../lifecycle';
import { isSettled, oneEach, type CheckedMail, type NewMail } from '../mailroom';
import type { Policy } from '../provider-desk';
import { untilSettled, untilWhole, whileMailFlows } from '../waits';
import { FIRST_COPY, type Script } from './script';

/** The contract's 25 s, and time for the checker to see it. */
const PARK_MS = 26_000;
const OUTAGE_MS = 3_000;
const MAX_TRIES = 50;
/** A worker may try this often in place before it lets other mail pass. */
const QUICK_TRIES = 3;
const FOLLOWER_COUNT = 5;

/** These come in turn, so that a worker which has no answer to any of them fails on the first. */
const HOPELESS: Record<string, NewMail[]> = {
  'bad JSON and a tombstone': [
    { kind: 'urgent', partition: 0, flaw: 'not-json' },
    { kind: 'bulk', partition: 0, flaw: 'tombstone' },
  ],
  'a mail that gets 400': [{ kind: 'bulk', partition: 1, flaw: 'rejected' }],
};

const byFlaw: Policy = ({ mail: { flaw } }) => (!flaw ? 200 : flaw === 'unreachable' ? 503 : 400);

function overTried(mail: CheckedMail): Breach | null {
  const finding = `${mail.id} was tried ${plural(mail.calls.length, 'time')}.`;
  if (mail.flaw === 'rejected' && mail.calls.length > 1) {
    const cause =
      'A 400 means that the mail never will be sent. Park it at once, and keep retries for 503.';
    return { rule: 'takes-no-for-an-answer', finding, cause, mail };
  }
  if (mail.calls.length <= MAX_TRIES) return null;
  const cause =
    'The tries come too fast, which makes a provider’s bad day worse. Wait between them, twice as long each time.';
  return { rule: 'backs-off', finding, cause, mail };
}

function abandoned(mail: CheckedMail): Breach | null {
  if (isSettled(mail) || mail.committedAtMs === null || mail.requeuedAtMs !== null) return null;
  if (mail.flaw && mail.flaw !== 'unreachable') {
    return {
      rule: 'parks-bad-mail',
      finding: `${mail.id} was committed without being parked.`,
      cause:
        'The worker skips what it cannot send, and nobody would ever know. Write the record to DEAD_LETTER_TOPIC, and wait for the broker’s answer, before the commit.',
      mail,
    };
  }
  return {
    rule: 'commits-safely',
    finding: `${mail.id} was committed while it was neither sent, parked nor in RETRY_TOPIC.`,
    cause:
      'If the worker has dropped it, it is lost; if a timer holds it, a crash would lose it. Write it to RETRY_TOPIC and wait for the broker’s answer, or hold the commit back until it is finished.',
    mail,
  };
}

function blocked(failing: CheckedMail, followers: CheckedMail[]): Breach | null {
  const lastTry = failing.calls.at(-1);
  const follower = followers.find(({ sentAtMs }) => (sentAtMs ?? Infinity) > (lastTry?.atMs ?? 0));
  if (!follower || !lastTry || failing.calls.length <= QUICK_TRIES) return null;
  return {
    rule: 'does-not-block',
    finding: `${follower.id} waited behind ${failing.id} for all of its ${failing.calls.length} tries.`,
    cause:
      'A retry in place holds up the whole partition. Move the mail to RETRY_TOPIC, which has a consumer of its own, and go on to the next.',
    mail: follower,
    moments: [
      {
        atMs: failing.calls[0]?.atMs ?? 0,
        text: `${failing.id}, just ahead in the partition, gets its first 503.`,
      },
      {
        atMs: lastTry.atMs,
        text: `${failing.id} is tried for the last time so far. ${follower.id} has not been.`,
      },
    ],
  };
}

function notParked(mail: CheckedMail): Breach {
  const cause =
    mail.calls.length > 1
      ? 'The retries need an end. Count the tries, in a header if the mail goes through RETRY_TOPIC, and park it after the last.'
      : mail.requeuedAtMs === null
        ? 'The consumer has probably thrown on it, and has stopped or reads it again and again. Catch the error, and write the record to DEAD_LETTER_TOPIC.'
        : 'It was written to Kafka for a retry, and nothing took it from there. Does a consumer read RETRY_TOPIC, from the earliest offset?';
  const finding = `${mail.id} can never be sent, and after 25 s it is not parked.`;
  return {
    rule: 'parks-bad-mail',
    finding,
    cause,
    mail,
    ending: 'It is not in the dead-letter topic.',
  };
}

async function untilParked(
  check: Check,
  mails: CheckedMail[],
  explain?: () => Breach | null,
): Promise<void> {
  await check.until(() => {
    const mail = mails.find((each) => !isSettled(each));
    if (!mail) return true;
    if (check.timeline.elapsedMs - (mail.calls[0]?.atMs ?? mail.storedAtMs) < PARK_MS) return false;
    throw check.broken(explain?.() ?? notParked(mail));
  });
}

async function failOneRecipient(check: Check): Promise<string> {
  const { timeline, mailroom } = check;
  const place = { kind: 'urgent', partition: 1 } as const;
  timeline.step('Adding an urgent mail whose recipient always gets 503');
  const [failing] = await mailroom.write([{ ...place, flaw: 'unreachable' }]);
  if (!failing) throw new Error('The failing mail was not written.');
  // Followers that were fetched along with it would wrongly pass a worker whose batch blocks.
  await whileMailFlows(check, () => failing.calls.length > 0 || isSettled(failing));
  timeline.step(`Adding ${FOLLOWER_COUNT} good mails behind it, and waiting for it to be parked`);
  const followers = await mailroom.write(range(FOLLOWER_COUNT).map(() => place));
  await untilParked(check, [failing], () => blocked(failing, followers));
  check.fail(blocked(failing, followers));
  await untilSettled(check);
  return `The failing mail was parked after ${plural(failing.calls.length, 'try', 'tries')}.`;
}

async function failEveryone(check: Check): Promise<void> {
  const { timeline, mailroom, desk } = check;
  let beganAtMs: number | undefined;
  desk.policy = (call) => {
    if (beganAtMs === undefined) timeline.incident('The provider goes down for 3 s.', 'outage');
    beganAtMs ??= call.atMs;
    return call.atMs - beganAtMs < OUTAGE_MS ? 503 : byFlaw(call);
  };
  timeline.step('Taking the provider down for 3 s, with good mail in each partition');
  await mailroom.write(oneEach(KINDS));
}

export const oneBadRecipient: Script = {
  async run(check) {
    const { timeline, mailroom, desk } = check;
    await startAlone(check, FIRST_COPY);
    desk.policy = byFlaw;
    check.watch(() =>
      mailroom.mails.map((mail) => overTried(mail) ?? abandoned(mail)).find(Boolean),
    );

    for (const [what, plans] of Object.entries(HOPELESS)) {
      timeline.step(`Adding ${what}, with good mail behind`);
      const mails = await mailroom.write([...plans, ...oneEach(KINDS)]);
      await untilParked(check, mails.slice(0, plans.length));
      await untilSettled(check);
    }
    const parked = await failOneRecipient(check);
    await failEveryone(check);
    return [parked, 'Four bad records were parked, and no good one.', await untilWhole(check)];
  },
};

import { range } from 'd3-array';
import { PROVIDER_LIMITS } from '../../../check/exercises';
import { isSettled } from '../../../check/history';
import { seconds } from '../../../check/rule';
import { outage } from '../../mail/policies';
import type { Check } from '../check';
import { oneEach, type NewMail } from '../mail-writer';
import { untilSettled, withTrickle, type Script } from '../steps';

const FOLLOWER_COUNT = 5;
const TRICKLE_GAP_MS = 250;

/** These come in turn, so that a worker which has no answer to any of them fails on the first. */
const HOPELESS: Record<string, NewMail[]> = {
  'bad JSON and a tombstone': [
    { kind: 'urgent', partition: 0, flaw: 'not-json' },
    { kind: 'bulk', partition: 0, flaw: 'tombstone' },
  ],
  'a mail that gets 400': [{ kind: 'bulk', partition: 1, flaw: 'rejected' }],
};

async function sendHopelessRecords(check: Check): Promise<void> {
  for (const [what, plans] of Object.entries(HOPELESS)) {
    check.step(`Adding ${what}, with good mail behind`);
    const mails = await check.mail.write([...plans, ...oneEach()]);
    await check.excusingStandstill(() => untilSettled(check, mails.slice(0, plans.length)));
    await untilSettled(check);
  }
}

async function failOneRecipient(check: Check): Promise<void> {
  const place = { kind: 'urgent', partition: 1 } as const;
  check.step('Adding an urgent mail whose recipient always gets 503');
  const failing = await check.mail.write([{ ...place, flaw: 'unreachable' }]);
  // Followers that were fetched along with it would wrongly pass a worker whose batch blocks.
  await check.until(() => failing.every((mail) => mail.calls.length > 0 || isSettled(mail)));
  check.step(`Adding ${FOLLOWER_COUNT} good mails behind it, and waiting for it to be parked`);
  await check.mail.write(range(FOLLOWER_COUNT).map(() => ({ ...place, role: 'late' })));
  // Other mail must get through meanwhile, or a careful worker would take this for an outage.
  await withTrickle(check, { gapMs: TRICKLE_GAP_MS, role: 'canary' }, () =>
    check.excusingStandstill(() => untilSettled(check, failing)),
  );
  await untilSettled(check);
}

function failEveryone(check: Check): Promise<void> {
  const { shortOutageMs } = PROVIDER_LIMITS;
  return check.under([outage(shortOutageMs)], async () => {
    check.step(
      `Taking the provider down for ${seconds(shortOutageMs)}, with good mail in each partition`,
    );
    const mails = await check.mail.write(oneEach());
    await check.until(() => mails.some(({ calls }) => calls.length > 0));
    check.incident(`The provider goes down for ${seconds(shortOutageMs)}.`, 'outage');
    await untilSettled(check);
  });
}

export const oneBadRecipient: Script[] = [sendHopelessRecords, failOneRecipient, failEveryone];

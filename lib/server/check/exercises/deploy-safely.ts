import { setTimeout as delay } from 'node:timers/promises';
import { formatMoment } from '../../../check/report';
import type { Check } from '../check';
import type { Copy } from '../copy';
import { Hold } from '../hold';
import { joinSecondCopy, startAlone } from '../lifecycle';
import type { Policy } from '../provider-desk';
import { withTrickle } from '../trickle';
import { untilWhole, whileMailFlows } from '../waits';
import { FIRST_COPY, SECOND_COPY, type Script } from './script';

const MAIL_GAP_MS = 50;
/** Each call takes a moment, so that one is likely to be open when a partition moves. */
const CALL_MS = 30;
const LATE_ANSWER_MS = 1_500;
/** The contract's 15 s, after the late answer. */
const STOP_MS = 15_000 + LATE_ANSWER_MS;

const shortly: Policy = () => delay(CALL_MS, 200 as const);

/** Resolves with how long the copy took to exit. */
async function stopInMidCall(check: Check, copy: Copy): Promise<number> {
  const { timeline, desk } = check;
  const hold = new Hold();
  desk.policy = (call) => {
    if (call.copy !== copy) return shortly(call);
    desk.policy = shortly;
    desk.accept(call);
    return hold.keep(call);
  };
  const waitingSinceMs = timeline.elapsedMs;
  // A copy that the group has left without a partition makes no call to interrupt.
  await whileMailFlows(check, () => hold.calls[0] ?? timeline.elapsedMs - waitingSinceMs > STOP_MS);
  const mail = hold.calls[0]?.mail;
  desk.policy = shortly;

  copy.tellToStop();
  const toldAtMs = timeline.elapsedMs;
  timeline.step(
    `Sending SIGTERM to ${copy.name}${mail ? `, whose call for ${mail.id} is answered 1.5 s later` : ''}`,
  );
  timeline.incident(`${copy.name} gets SIGTERM.`, 'SIGTERM');
  await check.pause(LATE_ANSWER_MS);
  hold.release();
  await check.until(() => {
    if (copy.hasEnded || timeline.elapsedMs - toldAtMs < STOP_MS) return copy.hasEnded;
    throw check.broken({
      rule: 'stops-when-told',
      finding: `${copy.name} still runs 15 s after its last call was answered.`,
      cause:
        'It catches SIGTERM and goes on, or something keeps it alive: a thread, a timer or an open client. An orchestrator would now kill it.',
      mail,
    });
  });
  return timeline.elapsedMs - toldAtMs;
}

export const deploySafely: Script = {
  conditions: { copyCount: 2 },
  async run(check) {
    const { timeline, desk } = check;
    desk.provider.honoursKeys = false;
    desk.policy = shortly;
    const first = await startAlone(check, FIRST_COPY);
    const firstMembers = await check.findGroups();
    timeline.step('Keeping mail coming. This provider ignores Idempotency-Key');
    const stopMs = await withTrickle(check, { gapMs: MAIL_GAP_MS }, async () => {
      await check.pause(1_000);
      await joinSecondCopy(check, SECOND_COPY);
      const stopMs = await stopInMidCall(check, first);
      // A static member keeps its partitions after a clean exit, and so does one that just died.
      await check.evict(firstMembers);
      await check.pause(1_000);
      return stopMs;
    });
    return [`${FIRST_COPY} exited ${formatMoment(stopMs)} after SIGTERM.`, await untilWhole(check)];
  },
};

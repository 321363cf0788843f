import { seconds } from '../../../check/rule';
import { stopsWhenTold } from '../../../check/rules/process';
import { holdWhen, slowBy } from '../../mail/policies';
import type { Check } from '../check';
import type { CheckedCall } from '../recording-provider';
import { joinSecondCopy, withTrickle, type Script } from '../steps';
import { evictMembers, findWorkerGroups } from '../worker-groups';
import type { RunningWorker } from '../worker-process';

const MAIL_GAP_MS = 50;
/** Each call takes a moment, so that one is likely to be open when a partition moves. */
const CALL_MS = 30;

async function stopInMidCall(check: Check, { record, signal }: RunningWorker): Promise<void> {
  const { history } = check;
  const { stopMs, answerMs } = stopsWhenTold.limits;
  const hold = holdWhen<CheckedCall>(
    (call): boolean =>
      history.processes[call.record.processIndex] === record && hold.calls().length === 0,
    { acceptsFirst: true },
  );
  const waitingSinceMs = history.nowMs;
  // A copy that the group has left without a partition makes no call to interrupt.
  await check.under([hold.policy], () =>
    check.until(() => hold.calls().length > 0 || history.nowMs - waitingSinceMs > stopMs),
  );
  const mail = hold.calls()[0]?.mail;

  signal('SIGTERM');
  record.toldToStopAtMs = history.nowMs;
  check.step(
    `Sending SIGTERM to ${record.name}${mail ? `, whose call for ${mail.id} is answered ${seconds(answerMs)} later` : ''}`,
  );
  check.incident(`${record.name} gets SIGTERM.`, 'SIGTERM');
  await check.pause(answerMs);
  hold.release();
  await check.excusingStandstill(() => check.until(() => record.exit));
}

export const deploySafely: Script = async (check) => {
  const { inspector, scope } = check.parts;
  const firstMembers = await findWorkerGroups(inspector, scope.prefix);
  check.ignoreKeys();
  check.step('Keeping mail coming. This provider ignores Idempotency-Key');
  await check.under([slowBy(CALL_MS)], () =>
    withTrickle(check, { gapMs: MAIL_GAP_MS }, async () => {
      await check.pause(1_000);
      await joinSecondCopy(check);
      for (const first of check.workers.slice(0, 1)) await stopInMidCall(check, first);
      // A static member keeps its partitions after a clean exit, and so does one that just died.
      await evictMembers(inspector, firstMembers);
      await check.pause(1_000);
    }),
  );
};

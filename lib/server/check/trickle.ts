import { KINDS } from '../../lab/kind';
import type { Check } from './check';
import { oneEach, type NewMail } from './mailroom';

/** A slow worker must be able to catch up soon after the trickle ends. */
const MAX_WAITING = 12;

/** Writes one mail to each partition in turn for as long as `work` takes. */
export async function withTrickle<Result>(
  check: Check,
  { gapMs, ...more }: { gapMs: number } & Partial<NewMail>,
  work: () => Promise<Result>,
): Promise<Result> {
  const plans = oneEach(KINDS, more);
  let isOver = false;

  async function trickle(): Promise<void> {
    for (let turn = 0; !isOver; turn = (turn + 1) % plans.length) {
      const plan = plans[turn];
      if (plan && check.mailroom.waitingCounts[plan.kind] < MAX_WAITING)
        await check.mailroom.write([plan]);
      await check.pause(gapMs);
    }
  }

  const [result] = await Promise.all([work().finally(() => (isOver = true)), trickle()]);
  return result;
}

import { formatApproximately as about, formatCount } from '../lab/format';
import {
  AS_PLANNED,
  bulkQueue,
  drainMs,
  lanesOf,
  meetsTarget,
  quotaParts,
  withMargin,
  works,
  type Draft,
} from './estimate';
import { FULL_MARGIN, type Margin } from './margin';
import { SLOW_PROVIDER, spellExcess } from './phrases';
import { busyShare } from './queueing';

// Each sentence is found by trying the draft itself under a part of the full margin.

const { slowdown, workersLost, kafkaMs, maxPerSecond, maxSendsAtOnce } = FULL_MARGIN;
const LEAST_RESERVE = 1 - Math.max(...FULL_MARGIN.usedShares);

function ofTarget(draft: Draft): string | false {
  if (meetsTarget(withMargin(draft, FULL_MARGIN))) return false;
  const misses = (trouble: Partial<Margin>): boolean =>
    !meetsTarget(withMargin(draft, { ...AS_PLANNED, ...trouble }));
  const alone = [
    misses({ workersLost }) &&
      (draft.workers > 1 ? 'one worker is gone' : 'the only worker is gone'),
    misses({ slowdown }) && SLOW_PROVIDER,
    misses({ kafkaMs }) && `Kafka takes ${kafkaMs} ms`,
  ].filter(Boolean);
  const together = `one worker is gone while ${SLOW_PROVIDER} and Kafka takes ${kafkaMs} ms`;
  return `Urgent mail may miss its target if ${alone.join(', or if ') || together}.`;
}

function ofDeadline(draft: Draft): string | false {
  const deadlineMs = 1_000 * (draft.demand.burstDeadlineSeconds ?? Infinity);
  if (draft.demand.burst === 0) return false;
  const caughtUpMs = drainMs(withMargin(draft, { clearsBacklog: true }));
  if (caughtUpMs > deadlineMs)
    return `The burst is in time, but the steady mail that queues behind it is left out of that. Catching up takes up to ${spellExcess(caughtUpMs, 'deadline', deadlineMs)}.`;
  const onBadDay = withMargin(draft, { ...FULL_MARGIN, maxPerSecond: draft.margin.maxPerSecond });
  return drainMs(onBadDay) > deadlineMs && 'On an unlucky day the burst may miss its deadline.';
}

function ofWorker(draft: Draft): string | false {
  const sends = Math.max(...lanesOf(draft).map(({ sendsAtOnce }) => sendsAtOnce));
  const excesses = [
    sends > maxSendsAtOnce &&
      `keep ${formatCount(sends)} calls open in a lane, over the usual ${maxSendsAtOnce}`,
    !works(withMargin(draft, { maxPerSecond })) &&
      `send over the usual ${maxPerSecond} mails a second`,
  ].filter(Boolean);
  return excesses.length > 0 && `One worker must ${excesses.join(', and ')}, so load-test it.`;
}

function ofReserve({ demand, quota }: Draft): string | false {
  if (!quota || demand.quotaPerSecond === null) return false;
  const share = quotaParts(demand, quota).reserve / demand.quotaPerSecond;
  return (
    share < LEAST_RESERVE - 1e-9 &&
    `It holds ${share > 0 ? `${about(100 * share)}%` : 'none'} of the quota in reserve, under the usual ${about(100 * LEAST_RESERVE)}%.`
  );
}

/** A sentence for each part of the full margin that a working draft does not have. */
export function lacksOf(draft: Draft): string[] {
  const fallsBehind = draft.design === 'two-lanes' && busyShare(bulkQueue(draft, slowdown)) >= 1;
  return [
    ofTarget(draft),
    fallsBehind && `Bulk mail falls behind if ${SLOW_PROVIDER}.`,
    ofDeadline(draft),
    ofWorker(draft),
    ofReserve(draft),
  ].filter((sentence) => sentence !== false);
}

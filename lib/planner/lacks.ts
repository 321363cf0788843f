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
  type Candidate,
} from './estimate';
import { FULL_MARGIN, type Margin } from './margin';
import { SLOW_PROVIDER, spellExcess } from './phrases';
import { busyShare } from './queueing';

// Each sentence is found by trying the candidate itself under a part of the full margin.

const { slowdown, workersLost, kafkaMs, maxPerSecond, maxSendsAtOnce } = FULL_MARGIN;
const LEAST_RESERVE = 1 - Math.max(...FULL_MARGIN.usedShares);

function ofTarget(candidate: Candidate): string | false {
  if (meetsTarget(withMargin(candidate, FULL_MARGIN))) return false;
  const misses = (trouble: Partial<Margin>): boolean =>
    !meetsTarget(withMargin(candidate, { ...AS_PLANNED, ...trouble }));
  const alone = [
    misses({ workersLost }) &&
      (candidate.workers > 1 ? 'one worker is gone' : 'the only worker is gone'),
    misses({ slowdown }) && SLOW_PROVIDER,
    misses({ kafkaMs }) && `Kafka takes ${kafkaMs} ms`,
  ].filter(Boolean);
  const together = `one worker is gone while ${SLOW_PROVIDER} and Kafka takes ${kafkaMs} ms`;
  return `Urgent mail may miss its target if ${alone.join(', or if ') || together}.`;
}

function ofDeadline(candidate: Candidate): string | false {
  const deadlineMs = 1_000 * (candidate.demand.burstDeadlineSeconds ?? Infinity);
  if (candidate.demand.burst === 0) return false;
  const caughtUpMs = drainMs(withMargin(candidate, { clearsBacklog: true }));
  if (caughtUpMs > deadlineMs)
    return `The burst is in time, but the steady mail that queues behind it is left out of that. Catching up takes up to ${spellExcess(caughtUpMs, 'deadline', deadlineMs)}.`;
  const onBadDay = withMargin(candidate, {
    ...FULL_MARGIN,
    maxPerSecond: candidate.margin.maxPerSecond,
  });
  return drainMs(onBadDay) > deadlineMs && 'On an unlucky day the burst may miss its deadline.';
}

function ofWorker(candidate: Candidate): string | false {
  const sends = Math.max(...lanesOf(candidate).map(({ sendsAtOnce }) => sendsAtOnce));
  const excesses = [
    sends > maxSendsAtOnce &&
      `keep ${formatCount(sends)} calls open in a lane, over the usual ${maxSendsAtOnce}`,
    !works(withMargin(candidate, { maxPerSecond })) &&
      `send over the usual ${maxPerSecond} mails a second`,
  ].filter(Boolean);
  return excesses.length > 0 && `One worker must ${excesses.join(', and ')}, so load-test it.`;
}

function ofReserve({ demand, quota }: Candidate): string | false {
  if (!quota || demand.quotaPerSecond === null) return false;
  const share = quotaParts(demand, quota).reserve / demand.quotaPerSecond;
  return (
    share < LEAST_RESERVE - 1e-9 &&
    `It holds ${share > 0 ? `${about(100 * share)}%` : 'none'} of the quota in reserve, under the usual ${about(100 * LEAST_RESERVE)}%.`
  );
}

/** A sentence for each part of the full margin that a working candidate does not have. */
export function lacksOf(candidate: Candidate): string[] {
  const fallsBehind =
    candidate.design === 'two-lanes' && busyShare(bulkQueue(candidate, slowdown)) >= 1;
  return [
    ofTarget(candidate),
    fallsBehind && `Bulk mail falls behind if ${SLOW_PROVIDER}.`,
    ofDeadline(candidate),
    ofWorker(candidate),
    ofReserve(candidate),
  ].filter((sentence) => sentence !== false);
}

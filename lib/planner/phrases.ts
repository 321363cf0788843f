import { formatSpan } from '../lab/format';
import type { Candidate } from './estimate';

export const SLOW_PROVIDER = 'the provider is half as slow again';

export function sentences(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join(' ');
}

/** Rounding must not turn a miss into "1 s, over the target of 1 s". */
export function spellExcess(ms: number, limit: 'target' | 'deadline', limitMs: number): string {
  const [span, limitSpan] = [formatSpan(ms), formatSpan(limitMs)];
  return `${span}, ${span === limitSpan ? 'just ' : ''}over the ${limit} of ${limitSpan}`;
}

export function spellBurst({ parts }: Candidate): string {
  return parts > 1 ? 'a part of the burst' : 'the burst';
}

/** The troubles that a candidate's bound allows for, as " with …". Empty if there are none. */
export function spellTroubles(
  candidate: Candidate,
  isBurstAhead = candidate.design === 'one-topic',
): string {
  const troubles = [
    candidate.margin.workersLost > 0 && 'one worker gone',
    candidate.margin.slowdown > 1 && 'slow calls',
    isBurstAhead && candidate.demand.burst > 0 && `${spellBurst(candidate)} just ahead`,
  ].filter(Boolean);
  return troubles.length > 0 ? ` with ${troubles.join(', ').replace(/, ([^,]+)$/, ' and $1')}` : '';
}

import { setTimeout as delay } from 'node:timers/promises';
import { nowMs } from '../meter/clock';
import { RateLimit } from '../meter/rate-limit';
import type { Answer, Policy } from './provider';

export const NEVER: Answer = { status: 400 };
export const LATER: Answer = { status: 503 };
export const RESET: Answer = { status: null };

type Choice<Call> = (call: Call) => boolean;

export function onlyFor<Call>(isChosen: Choice<Call>, policy: Policy<Call>): Policy<Call> {
  return (call, accept) => (isChosen(call) ? policy(call, accept) : undefined);
}

/** Gives the chosen calls this answer, so many times in all. */
export function failFor<Call>(
  isChosen: Choice<Call>,
  answer: Answer,
  times = Infinity,
): Policy<Call> {
  let count = 0;
  return (call) => (isChosen(call) && ++count <= times ? answer : undefined);
}

/** Resets the connection of the chosen calls, so many times in all. */
export function dropConnection<Call>(
  isChosen: Choice<Call>,
  when: 'before-accepting' | 'after-accepting',
  times = Infinity,
): Policy<Call> {
  const drop = failFor(isChosen, RESET, times);
  return (call, accept) => {
    const answer = drop(call, accept);
    if (answer && when === 'after-accepting') accept();
    return answer;
  };
}

/**
 * Fails every call for a time. It begins with the first call, so that no worker can sleep through it.
 *
 * @param answerWith gets the time that is left, and spares a call by giving nothing
 */
export function outage(
  forMs: number,
  answerWith: (leftMs: number) => Answer | undefined = () => LATER,
): Policy<unknown> {
  let endsAtMs: number | undefined;
  return () => {
    const leftMs = (endsAtMs ??= nowMs() + forMs) - nowMs();
    return leftMs > 0 ? answerWith(leftMs) : undefined;
  };
}

/** Answers 429 past so many calls in any window. */
export function quota(calls: number, windowMs: number): Policy<unknown> {
  const limit = new RateLimit(calls, windowMs);
  return failFor(() => !limit.tryTake(), { status: 429, retryAfter: '1' });
}

export function slowBy(ms: number): Policy<unknown> {
  return () => delay(ms, undefined);
}

export interface Hold<Call> {
  policy: Policy<Call>;
  /** The calls that are held now, in order of arrival. */
  calls(): Call[];
  /** Without an answer, the calls go on to the next policy. */
  release(calls?: Call[], answer?: Answer): void;
}

/** Keeps the chosen calls open until they are released. */
export function holdWhen<Call>(isChosen: Choice<Call>, { acceptsFirst = false } = {}): Hold<Call> {
  const releases = new Map<Call, (answer: Answer | undefined) => void>();
  return {
    policy: onlyFor(isChosen, (call, accept) => {
      if (acceptsFirst) accept();
      return new Promise((resolve) => releases.set(call, resolve));
    }),
    calls: () => [...releases.keys()],
    release(calls = [...releases.keys()], answer = undefined) {
      for (const call of calls) {
        releases.get(call)?.(answer);
        releases.delete(call);
      }
    },
  };
}

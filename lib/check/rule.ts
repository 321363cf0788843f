import type { History, Mail } from './history';
import type { Moment } from './report';

/** How a rule was broken. */
export interface Breach {
  /** What was seen. */
  finding: string;
  /** Left out unless the history points to one. */
  cause?: string;
  /** In place of the rule's own, where the cause has one. */
  lesson?: string;
  /** The mail whose story is told. */
  mail?: Mail;
  /** Moments of that story which the mail's own record does not hold. */
  moments?: Moment[];
  /** How things stand with the mail now. */
  ending?: string;
}

export interface Rule {
  text: string;
  /** The page that explains it. */
  lesson: string;
  /** Its time limits, each under its row in the table of clocks. */
  clocksMs?: Record<string, number>;
  /** A pure function, which is asked five times a second and once more at the end. */
  judge(history: History): Breach | undefined;
  /** What a pass has shown. */
  shown?(history: History): string;
}

/** The checker reads the broker in turns, so it can see a thing this long after it happened. */
export const SEEING_MS = 1_500;

export const LESSONS = {
  contract: '/exercises#the-contract',
  lanes: '/lessons/priority-lanes#give-urgent-mail-its-own-lane',
  starvation: '/lessons/choosing-a-design#urgent-mail-first-always',
  oneGroupId: '/lessons/when-lanes-fail#one-group-id',
  quota: '/lessons/when-lanes-fail#one-quota',
  crashes: '/lessons/commits-and-failures#when-the-worker-dies',
  failures: '/lessons/commits-and-failures#when-the-send-fails',
  repeats: '/lessons/commits-and-failures#closing-the-gap',
  offsets: '/lessons/consumer-groups#how-the-next-owner-knows-where-to-start',
  outage: '/lessons/retries#one-bad-mail-or-an-outage',
  rebalances: '/lessons/slow-handlers#whom-a-rebalance-stops',
  stopping: '/exercises/deploy-safely#hints',
  order: '/lessons/ordering#order-costs-parallelism',
};

export const seconds = (ms: number): string => `${ms / 1_000} s`;

/** A rule's words, its judging and the scripts that wait on it all take their numbers from `limits`. */
export function defineRule<Limits>(
  limits: Limits,
  describe: (limits: Limits) => Rule,
): Rule & { limits: Limits } {
  return { limits, ...describe(limits) };
}

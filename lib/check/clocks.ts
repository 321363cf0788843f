import { CONTRACT_RULES, EXERCISE_NAMES, numberOf, PROVIDER_LIMITS, rulesOf } from './exercises';
import { seconds } from './rule';
import { RULES } from './rules';

export interface Clock {
  what: string;
  time: string;
  /** The numbers of the exercises that hold a worker to it. Empty for all of them. */
  exercises: number[];
}

/** Every time limit of the exercises, from the rules themselves. */
export const CLOCKS: Clock[] = [
  {
    what: 'A call that will be answered may take',
    time: seconds(PROVIDER_LIMITS.callMs),
    exercises: [],
  },
  ...[...new Set([...CONTRACT_RULES, ...EXERCISE_NAMES.flatMap((name) => rulesOf(name))])].flatMap(
    (id) => {
      const names = CONTRACT_RULES.includes(id)
        ? []
        : EXERCISE_NAMES.filter((name) => rulesOf(name).includes(id));
      return Object.entries(RULES[id].clocksMs ?? {}).map(([what, ms]) => ({
        what,
        time: seconds(ms),
        exercises: names.map(numberOf),
      }));
    },
  ),
];

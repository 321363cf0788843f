import { max, range } from 'd3-array';
import pLimit from 'p-limit';
import { EXERCISE_NAMES } from '@/lib/check/exercises';
import { startBusyLoops } from '../support/busy-loops';
import { check, design, solution, verdictIn, type WorkerToCheck } from '../support/checks';
import { setUpOtherClients } from '../support/other-clients';
import { Product } from '../support/product';
import { KAFKAJS_DESIGNS, OTHER_DESIGNS, type JudgedDesign } from '../support/worker-designs';
import { known, type Benchmark, type Figures } from './report';

const REPEATS = 3;
/** A check mostly waits. Several at once also make even the quiet rounds harder than a reader's. */
const CHECKS_AT_ONCE = 10;

const wrong: string[][] = [['Machine', 'Exercise', 'Design', 'Expected', 'Got']];

async function judgeAll(
  course: Product,
  designs: (JudgedDesign & WorkerToCheck)[],
  machine: string,
): Promise<void> {
  const inTurn = pLimit(CHECKS_AT_ONCE);
  const judge = async (each: JudgedDesign & WorkerToCheck): Promise<void> => {
    const summary = await check(course, each.exercise, each);
    const verdict = verdictIn(summary);
    if (verdict === each.verdict) return;
    wrong.push([machine, each.exercise, each.name, each.verdict, String(verdict)]);
    console.error(summary.printed);
  };
  await Promise.all(range(REPEATS).flatMap(() => designs.map((each) => inTurn(judge, each))));
}

/** From the command to its exit. */
async function secondsToPass(
  course: Product,
  exercise: JudgedDesign['exercise'] | null,
): Promise<number> {
  const startedAtMs = performance.now();
  const { outcome, printed } = await check(course, exercise, solution(EXERCISE_NAMES.length));
  if (outcome !== 'pass') throw new Error(`The finished worker did not pass:\n${printed}`);
  return (performance.now() - startedAtMs) / 1_000;
}

async function measure(): Promise<Figures> {
  const course = new Product();
  try {
    await course.ready();
    const otherClient = await setUpOtherClients();
    const allPassSeconds = await secondsToPass(course, null);
    const eachSeconds: number[] = [];
    for (const exercise of EXERCISE_NAMES) eachSeconds.push(await secondsToPass(course, exercise));

    const designs = [
      ...KAFKAJS_DESIGNS.map((each) => ({ ...each, ...design(each.name) })),
      ...OTHER_DESIGNS.map((each) => ({ ...each, ...otherClient(each.name) })),
    ];
    await judgeAll(course, designs, 'quiet');
    await judgeAll(course, designs, 'busy').finally(startBusyLoops());
    return {
      verdicts: 2 * REPEATS * designs.length,
      wrongVerdicts: wrong.length - 1,
      slowestPassSeconds: known(max(eachSeconds)),
      allPassSeconds,
    };
  } finally {
    await course.pressCtrlC();
  }
}

export const benchmark: Benchmark = {
  measure,
  rounds: 1,
  get tables() {
    return wrong.length > 1 ? [wrong] : [];
  },
  targets: {
    wrongVerdicts: { atMost: 0 },
    slowestPassSeconds: { atMost: 45 },
    allPassSeconds: { atMost: 150 },
  },
};

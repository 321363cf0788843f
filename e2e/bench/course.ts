import { groups, max, range } from 'd3-array';
import { readCourse } from '@/lib/course/course';
import { isInDoubt, type Measurement } from '@/lib/lab/frame';
import { messageOf } from '@/lib/server/errors';
import { CLAIMS } from '../support/claims';
import { ROOT } from '../support/product';
import { CourseReader, type Visit } from './course-reader';
import { peakMemoryMb } from './memory';
import { known, type Benchmark, type Figures } from './report';
import { watchStolenCpuPercent } from './steal';
import { withProduct } from './with-product';

const READERS = 25;

const rows = [['Lab', 'Runs', 'Results', 'Disturbed', 'To run again', 'False', 'Longest line, s']];

const resultsOf = (visits: Visit[]): Measurement[] =>
  visits.flatMap(({ last }) => Object.values(last.measurements));

const countUnfair = (visits: Visit[]): number =>
  resultsOf(visits).filter(({ isDisturbed }) => isDisturbed).length;

const countInDoubt = (visits: Visit[]): number => resultsOf(visits).filter(isInDoubt).length;

/** Whether the figure that the lesson makes a claim about is out of its bounds, with no label. */
function isFalse({ lab, isAsWritten, last }: Visit): boolean {
  const result = isAsWritten && lab.guess && last.measurements[lab.guess.measurement];
  const [least, most] = CLAIMS[lab.id] ?? [-Infinity, Infinity];
  return !!result && !result.caveat && (result.value < least || result.value > most);
}

const longestLineSeconds = (visits: Visit[]): number =>
  Math.round(known(max(visits, ({ lineMs }) => lineMs)) / 1_000);

async function takeCourse(url: string, pid: number): Promise<Figures> {
  const { lessons } = readCourse(ROOT);
  const stolenCpuPercent = watchStolenCpuPercent();
  const startedAtMs = performance.now();
  const readers = range(READERS).map((number) => new CourseReader(url, `reader-${number}`));
  const haveFinished = await Promise.all(
    readers.map(async (reader) => {
      let hasDoneAll = true;
      for (const { labs } of lessons) {
        await reader.takeLesson(labs).catch((error: unknown) => {
          console.error(`A reader did not finish a lesson. ${messageOf(error).slice(0, 300)}`);
          hasDoneAll = false;
        });
      }
      return hasDoneAll;
    }),
  );

  const visits = readers.flatMap((reader) => reader.visits);
  for (const { lab, last } of visits.filter(isFalse)) {
    console.error(`A false result in ${lab.id}: ${JSON.stringify(last.measurements)}`);
  }
  const byLab = groups(visits, ({ lab }) => lab.id);
  for (const [id, own] of byLab) {
    const counts = [
      own.length,
      resultsOf(own).length,
      countUnfair(own),
      countInDoubt(own),
      own.filter(isFalse).length,
    ];
    rows.push([id, ...[...counts, longestLineSeconds(own)].map(String)]);
  }
  return {
    readersWhoFinished: haveFinished.filter(Boolean).length,
    falseResults: visits.filter(isFalse).length,
    unfairPercent: (100 * countUnfair(visits)) / resultsOf(visits).length,
    worstLabUnfairPercent: known(
      max(byLab, ([, own]) => (100 * countInDoubt(own)) / resultsOf(own).length),
    ),
    longestLineSeconds: longestLineSeconds(
      visits.filter(({ lab }) => lab.scenario.lab !== 'replication'),
    ),
    results: resultsOf(visits).length,
    courseMinutes: (performance.now() - startedAtMs) / 60_000,
    memoryAtEndMb: peakMemoryMb(pid),
    stolenCpuPercent: stolenCpuPercent(),
  };
}

export const benchmark: Benchmark = {
  measure: () => withProduct(takeCourse, { KAFKA_LANES_PUBLIC_URL: 'http://class.example.com' }),
  // A round takes twenty minutes, and has 25 tries at every lab in it.
  rounds: 1,
  tables: [rows],
  targets: {
    readersWhoFinished: { atLeast: READERS, isInvariant: true },
    falseResults: { atMost: 0, isInvariant: true },
    unfairPercent: { atMost: 10 },
    worstLabUnfairPercent: { atMost: 10 },
    longestLineSeconds: { atMost: 90 },
  },
};

import { groups, max } from 'd3-array';
import { readCourse } from '@/lib/course/course';
import { isInDoubt } from '@/lib/lab/frame';
import { messageOf } from '@/lib/server/errors';
import { startBusyLoops } from '../support/busy-loops';
import { ROOT } from '../support/product';
import { CourseReader } from './course-reader';
import { known, type Benchmark, type Figures } from './report';
import { withProduct } from './with-product';

const rows = [['Lab', 'Most tries', 'Results', 'Disturbed', 'To run again']];

/** One reader does every lab's tasks, on a machine that has other work. */
async function takeCourse(url: string): Promise<Figures> {
  const reader = new CourseReader(url, 'reader');
  const stopBusyLoops = startBusyLoops();
  let labsUndone = 0;
  for (const lab of readCourse(ROOT).lessons.flatMap(({ labs }) => labs)) {
    await reader.takeLesson([lab]).catch((error: unknown) => {
      console.error(`${lab.id} was not finished. ${messageOf(error).slice(0, 300)}`);
      labsUndone += 1;
    });
  }
  stopBusyLoops();
  for (const [id, own] of groups(reader.visits, ({ lab }) => lab.id)) {
    const results = own.flatMap(({ last }) => Object.values(last.measurements));
    const counts = [
      results,
      results.filter(({ isDisturbed }) => isDisturbed),
      results.filter(isInDoubt),
    ];
    rows.push([
      id,
      String(max(own, ({ tryNumber }) => tryNumber)),
      ...counts.map(({ length }) => String(length)),
    ]);
  }
  return { labsUndone, mostTries: known(max(reader.visits, ({ tryNumber }) => tryNumber)) };
}

export const benchmark: Benchmark = {
  measure: () => withProduct(takeCourse),
  rounds: 1,
  tables: [rows],
  targets: { labsUndone: { atMost: 0 }, mostTries: { atMost: 2 } },
};

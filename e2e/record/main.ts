import { writeFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { gzipSync } from 'node:zlib';
import { Argument, Command } from 'commander';
import { readCourse } from '@/lib/course/course';
import { recordingPath } from '@/lib/course/recordings';
import type { Recording } from '@/lib/lab/recording';
import type { Scenario } from '@/lib/lab/scenario';
import { KAFKA_VERSION } from '@/lib/server/broker/distribution';
import { withProduct } from '../bench/with-product';
import { ROOT } from '../support/product';
import { RunClient } from '../support/run-client';
import { Guide, TOURS } from './tours';

const labs = readCourse(ROOT).lessons.flatMap(({ dir, labs }) =>
  labs.map((lab) => ({ dir, ...lab })),
);

async function record(url: string, scenario: Scenario): Promise<Recording> {
  const run = await RunClient.start(url, scenario);
  const guide = new Guide(run);
  // The scenario pairs each lab with its own settings, which the table's one type cannot say.
  await TOURS[scenario.lab](guide, scenario as never);
  await guide.look();
  await run.stop();
  return {
    scenario,
    kafkaVersion: KAFKA_VERSION,
    machine: { cores: availableParallelism(), memoryGb: Math.round(totalmem() / 2 ** 30) },
    // The commands name this machine's folders, and a run that is gone.
    frames: run.frames
      .filter(({ phase }) => phase === 'live')
      .map((frame) => ({ ...frame, checks: [] })),
  };
}

async function recordAll(labIds: string[]): Promise<void> {
  await withProduct(async (url) => {
    // A broker that has just started is slower than any that a reader will meet.
    await record(url, { lab: 'ordering', settings: {} });
    for (const { id, dir, scenario } of labs.filter(
      ({ id }) => labIds.length === 0 || labIds.includes(id),
    )) {
      const recording = await record(url, scenario);
      const unfair = /"(?:disturbance|caveat)":"([^"]+ for [^"]+)"/.exec(JSON.stringify(recording));
      if (unfair)
        throw new Error(`${id} was not recorded, because ${unfair[1]}. Try on a quieter machine.`);
      const bytes = gzipSync(JSON.stringify(recording), { level: 9 });
      writeFileSync(recordingPath(dir, id), bytes);
      console.log(
        `${id}: ${recording.frames.length} frames, ${(bytes.length / 1_000).toFixed(1)} kB`,
      );
    }
  });
}

await new Command('npm run record --')
  .addArgument(
    new Argument('[labs...]', 'lab ids; all by default').choices(labs.map(({ id }) => id)),
  )
  .action(recordAll)
  .parseAsync();

import { setTimeout as delay } from 'node:timers/promises';
import { sum } from 'd3-array';
import { byKind, KINDS } from '../../../lab/kind';
import type { RaceDesign, Send } from '../../../lab/race/design';
import { RACE_DESIGNS } from '../../../lab/race/designs';
import type { Entrant, Heat } from '../../../lab/race/heat';
import type { EntrantResult, RaceState } from '../../../lab/race/state';
import { untilSettled, type Member } from '../../kafka/member';
import { kafkajs } from '../../kafka/patches';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext } from '../../runs/lab';
import type { Scope } from '../../runs/scope';
import { nowMs } from '../../workload/clock';
import { readMail } from '../../workload/mail';
import { planArrivals, type Arrival } from './arrivals';
import { feed, partitionerFor } from './feed';
import { RaceClock } from './race-clock';
import { RaceWorker } from './race-worker';
import { Scorecard } from './scorecard';

/** One design in a race, with its workers and its score. */
class Runner {
  readonly design: RaceDesign;
  private readonly workers: RaceWorker[];
  private readonly scorecard: Scorecard;

  constructor(
    private readonly entrant: Entrant,
    private readonly arrivals: Arrival[],
    { durationMs }: Heat,
    private readonly scope: Scope,
  ) {
    const { id, crews } = entrant;
    const workerCounts = byKind((kind) => crews[kind].count);
    this.design = RACE_DESIGNS[id]({ topic: `${scope.prefix}.${id}.email`, workerCounts });
    this.workers = KINDS.flatMap((kind) =>
      Array.from({ length: workerCounts[kind] }, () => new RaceWorker(crews[kind], durationMs)),
    );
    this.scorecard = new Scorecard(arrivals);
  }

  async join(clock: RaceClock): Promise<void> {
    const { scope, design, arrivals, scorecard } = this;
    const members: Member[] = [];
    await design.consume({
      AssignerProtocol: kafkajs.AssignerProtocol,
      workers: this.workers.map((worker): Send => async ({ message }) => {
        const sequence = readMail(message.value)?.sequence ?? -1;
        const arrival = arrivals[sequence];
        if (!arrival) return;
        await clock.started;
        await worker.send(arrival.kind, arrival.atMs, clock.elapsedMs());
        scorecard.recordSent(sequence, arrival, clock.elapsedMs());
      }),
      connect: async (config) => {
        const member = await scope.member(config);
        members.push(member);
        return member.consumer;
      },
    });
    await untilSettled(
      members,
      sum(design.queues, (queue) => queue.partitions),
      scope.signal,
    );
  }

  resultAt(atMs: number): EntrantResult {
    const { workers } = this;
    const busyShare = sum(workers, (worker) => worker.busyMsBy(atMs)) / (workers.length * atMs);
    return {
      id: this.entrant.id,
      ...this.scorecard.scoreAt(atMs),
      idlePercent: atMs < 500 ? null : Math.round(100 * Math.max(0, 1 - busyShare)),
      timelines: workers.map((worker) => worker.timelineBy(atMs)),
    };
  }
}

/** Starts the clock once every design is ready. Returns a function that reads the standings. */
export async function startRace(
  heat: Heat,
  { scope, report }: Pick<LabContext<never>, 'scope' | 'report'>,
): Promise<() => RaceState> {
  const arrivals = planArrivals(heat);
  const runners = heat.entrants.map((entrant) => new Runner(entrant, arrivals, heat, scope));
  const designs = runners.map(({ design }) => design);
  const queues = designs.flatMap((design) => design.queues);
  const clock = new RaceClock(scope.signal);

  report.step('Creating topics');
  await scope.createTopics(queues);
  report.step('Joining consumer groups');
  const [producer] = await Promise.all([
    scope.producer(partitionerFor(designs)),
    ...runners.map((runner) => runner.join(clock)),
  ]);
  const offsets = await OffsetWatch.start(scope, queues);

  const { signal } = scope;
  const standings = (): EntrantResult[] =>
    runners.map((runner) => runner.resultAt(clock.elapsedMs()));
  let finalResults: EntrantResult[] | null = null;
  // The backlog goes in before the clock starts, so that writing it is nobody's wait.
  const source = { producer, designs, arrivals, signal };
  await feed(source, [0, heat.traffic.backlog], nowMs());
  clock.start();
  scope.background(() => feed(source, [heat.traffic.backlog, arrivals.length], clock.startedAtMs));
  scope.background(async () => {
    await delay(heat.durationMs, undefined, { signal });
    finalResults = standings();
  });

  return () => ({
    raceMs: Math.round(Math.min(heat.durationMs, clock.elapsedMs())),
    isFinished: finalResults !== null,
    results: finalResults ?? standings(),
    queues: designs.map((design) => design.queues.map((queue) => offsets.of(queue))),
  });
}

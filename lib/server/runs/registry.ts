import { greatest, sum } from 'd3-array';
import { isOver } from '../../lab/frame';
import type { Scenario } from '../../lab/scenario';
import { bytesByTopic } from '../broker/topic-files';
import { Refusal } from '../errors';
import type { Target } from '../kafka/target';
import { refuseIfUnfit, runsInTheWayOf } from './admission';
import { Run, type RunSurroundings } from './run';

/** A reader who comes back before this many more runs have ended is told why theirs did. */
const MAX_KEPT_RUNS = 100;
const REVIEW_EVERY_MS = 2_000;

export class RunRegistry {
  /** In order of arrival: those in line, those running, and those still clearing up. */
  private readonly present = new Map<string, Run>();
  private readonly released = new Map<string, Run>();

  constructor(private readonly surroundings: RunSurroundings) {
    setInterval(() => {
      this.moveTheLine();
      void this.keepWithinDisk();
    }, REVIEW_EVERY_MS).unref();
  }

  start(scenario: Scenario, reader: string, target: Target): Run {
    refuseIfUnfit({ scenario, reader, target }, [...this.present.values()], this.surroundings);
    const run = new Run(scenario, reader, target, this.surroundings);
    this.present.set(run.id, run);
    void run.released.then(() => this.retire(run));
    this.moveTheLine();
    return run;
  }

  find(id: string): Run {
    const run = this.present.get(id) ?? this.released.get(id);
    if (!run) throw new Refusal(404, 'There is no such run. It may have ended.');
    return run;
  }

  async endAll(phase: 'ended' | 'failed', reason: string): Promise<void> {
    const runs = [...this.present.values()];
    for (const run of runs) run.end(phase, reason);
    await Promise.all(runs.map(({ released }) => released));
  }

  private moveTheLine(): void {
    const runs = [...this.present.values()];
    const begun = runs.filter(({ scope }) => scope);
    const inLine: Run[] = [];
    const spokenFor = new Set<Run>();
    for (const run of runs.filter(({ phase }) => phase === 'waiting')) {
      const inTheWay = runsInTheWayOf(run, begun, this.surroundings.limits);
      if (inTheWay.length === 0) {
        run.begin();
        begun.push(run);
        continue;
      }
      inLine.push(run);
      // A heavy lab that is full has a line of its own.
      const isRival = ({ scenario }: Run): boolean =>
        inTheWay === begun || scenario.lab === run.scenario.lab;
      run.showPlace(inLine.filter(isRival).length);

      const free = inTheWay.filter((other) => !spokenFor.has(other));
      const leaving =
        free.find(({ phase }) => isOver(phase)) ?? free.find((other) => other.hasNothingLeftToShow);
      if (!leaving) continue;
      spokenFor.add(leaving);
      if (!isOver(leaving.phase)) leaving.makeRoom();
    }
  }

  /** The largest run goes, so that no reader loses theirs to another's appetite. */
  private async keepWithinDisk(): Promise<void> {
    const { maxDiskMb } = this.surroundings.limits;
    const runs = [...this.present.values()].filter(({ phase }) => !isOver(phase));
    const dataDir = runs[0]?.target.local?.dataDir;
    if (!dataDir) return;
    const bytes = await bytesByTopic(dataDir);
    const bytesOf = ({ scope }: Run): number =>
      sum(scope?.topics ?? [], (topic) => bytes.get(topic));
    if (sum(runs, bytesOf) <= maxDiskMb * 1e6) return;
    greatest(runs, bytesOf)?.end(
      'ended',
      `The labs reached their ${maxDiskMb} MB of disk, and this run held the most.`,
    );
  }

  private retire(run: Run): void {
    this.present.delete(run.id);
    this.released.set(run.id, run);
    const [oldestId] = this.released.keys();
    if (oldestId && this.released.size > MAX_KEPT_RUNS) this.released.delete(oldestId);
    this.moveTheLine();
  }
}

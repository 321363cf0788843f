import { greatest, sum } from 'd3-array';
import { isOver } from '../../lab/frame';
import type { Scenario } from '../../lab/scenario';
import { bytesByTopic } from '../broker/topic-files';
import { Refusal } from '../errors';
import type { Target } from '../kafka/target';
import { hasRoomFor, holderFor, isCrowded, refuseIfUnfit } from './admission';
import { Run, type RunConfig } from './run';

/** A reader who comes back before this many more runs have ended is told why theirs did. */
const MAX_KEPT_RUNS = 100;
const MOVE_LINE_EVERY_MS = 500;
const CHECK_DISK_EVERY_MS = 2_000;

export class RunRegistry {
  /** In order of arrival: those in line, those running, and those still clearing up. */
  private readonly present = new Map<string, Run>();
  private readonly released = new Map<string, Run>();

  constructor(private readonly config: RunConfig) {
    setInterval(() => this.moveTheLine(), MOVE_LINE_EVERY_MS).unref();
    setInterval(() => void this.keepWithinDisk(), CHECK_DISK_EVERY_MS).unref();
  }

  start(scenario: Scenario, reader: string, target: Target): Run {
    refuseIfUnfit({ scenario, reader, target }, [...this.present.values()], this.config);
    const run = new Run(scenario, reader, target, this.config, () => this.moveTheLine());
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
    const hasRoom = (run: Run): boolean => hasRoomFor(run, runs, this.config.limits);
    const lengthOfLine = new Map<Run | undefined, number>();
    for (const run of runs) {
      if (run.place.isAbandoned && run.canGiveWay && isCrowded(runs)) run.giveWay();
    }
    // A backlog comes first, since its reader has been let in already.
    const backlogs = runs.filter(({ place }) => place.request);
    for (const run of [...backlogs, ...runs.filter(({ phase }) => phase === 'waiting')]) {
      if (!run.scope && run.place.isAbandoned && run.place.hasSuccessor) {
        run.end('ended', 'You moved on to another lab, so this run left the line.');
        continue;
      }
      // An exclusive lab has a line of its own. In the other, nobody passes a run that has to wait.
      const holder = holderFor(run, runs);
      if (holder?.canGiveWay) holder.giveWay();
      if (!holder && !lengthOfLine.has(undefined)) {
        for (const other of runs) {
          if (other !== run && other.canGiveWay && !hasRoom(run)) other.giveWay();
        }
        if (hasRoom(run)) {
          if (run.place.request) run.place.request.grant();
          else run.begin();
          continue;
        }
      }
      const number = (lengthOfLine.get(holder) ?? 0) + (run.scope ? 0 : 1);
      lengthOfLine.set(holder, number);
      if (!run.scope) run.showPlace(number, holder);
    }
  }

  /** The largest run goes, so that no reader loses theirs to another's appetite. */
  private async keepWithinDisk(): Promise<void> {
    const { maxDiskMb } = this.config.limits;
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

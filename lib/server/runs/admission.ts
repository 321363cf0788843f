import { formatCount } from '../../lab/format';
import { isOver } from '../../lab/frame';
import { OWN_BROKER_ONLY } from '../../lab/health';
import { definitionOf, type LabName, type Scenario } from '../../lab/scenario';
import type { RunLimits } from '../config/config';
import { Refusal } from '../errors';
import type { Target } from '../kafka/target';
import type { Run, RunSurroundings } from './run';

const MAX_IN_LINE = 200;

/** Runs at a time of the labs that start processes or threads, or a dozen consumers and more. */
const MAX_RUNS_OF: Partial<Record<LabName, number>> = {
  commits: 6,
  design: 6,
  race: 12,
  faults: 40,
  keys: 30,
  ordering: 30,
  sizing: 20,
};

/** Refuses a run that no amount of waiting should be offered for. */
export function refuseIfUnfit(
  { scenario, reader, target }: { scenario: Scenario; reader: string; target: Target },
  runs: Run[],
  { limits, isShared }: RunSurroundings,
): void {
  const going = runs.filter(({ phase }) => !isOver(phase));
  if (!target.local && definitionOf(scenario).needsOwnBroker) {
    throw new Refusal(409, `${OWN_BROKER_ONLY.reason} ${OWN_BROKER_ONLY.remedy}`);
  }
  if (scenario.lab === 'lanes' && scenario.settings.backlog > limits.maxBacklog) {
    throw new Refusal(
      400,
      `On this server a backlog holds up to ${formatCount(limits.maxBacklog)} records.`,
    );
  }
  if (scenario.lab === 'replication' && going.some((run) => run.scenario.lab === 'replication')) {
    throw new Refusal(429, 'The three-broker cluster is in use, by another reader or another tab.');
  }
  const own = going.filter((run) => run.reader === reader);
  const fairShare = Math.ceil((MAX_RUNS_OF[scenario.lab] ?? Infinity) / 3);
  if (isShared && own.filter((run) => run.scenario.lab === scenario.lab).length >= fairShare) {
    throw new Refusal(429, `You have ${fairShare} runs of this lab. Stop one to start another.`);
  }
  if (own.length >= limits.maxRunsPerReader) {
    throw new Refusal(
      429,
      `You have ${limits.maxRunsPerReader} labs running. Stop one to start another.`,
    );
  }
  if (going.filter(({ phase }) => phase === 'waiting').length >= MAX_IN_LINE) {
    throw new Refusal(429, `The lab is full, and so is its line of ${MAX_IN_LINE}.`);
  }
}

/** The runs of which one must end before this can begin. Empty if there is room. */
export function runsInTheWayOf(
  { scenario: { lab } }: Run,
  begun: Run[],
  { maxRuns }: RunLimits,
): Run[] {
  const ofSameLab = begun.filter(({ scenario }) => scenario.lab === lab);
  if (ofSameLab.length >= (MAX_RUNS_OF[lab] ?? Infinity)) return ofSameLab;
  return begun.length >= maxRuns ? begun : [];
}

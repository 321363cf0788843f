import { availableParallelism } from 'node:os';
import { sum } from 'd3-array';
import { formatCount } from '../../lab/format';
import { isOver } from '../../lab/frame';
import { OWN_BROKER_ONLY } from '../../lab/health';
import { definitionOf } from '../../lab/scenario';
import { USUAL_MAX_RUNS, type RunLimits } from '../config/config';
import { Refusal } from '../errors';
import type { Run, RunConfig } from './run';

const MAX_IN_LINE = 200;
/** Loads are stated for two cores. The lab server is one thread, so it can use little more. */
const MACHINE_LOAD = Math.min(3, availableParallelism()) / 2;
/** Shares such as 120 times 1/120 must add up to no more than 1, which in floating point they may. */
const ROUNDING = 1e-9;

/** Refuses a run that no amount of waiting should be offered for. */
export function refuseIfUnfit(
  { scenario, reader, target }: Pick<Run, 'scenario' | 'reader' | 'target'>,
  runs: Run[],
  { limits, isShared }: RunConfig,
): void {
  const definition = definitionOf(scenario);
  if (!target.local && definition.needsOwnBroker) {
    throw new Refusal(409, `${OWN_BROKER_ONLY.reason} ${OWN_BROKER_ONLY.remedy}`);
  }
  if (scenario.lab === 'lanes' && scenario.settings.backlog > limits.maxBacklog) {
    throw new Refusal(
      400,
      `On this server a backlog holds up to ${formatCount(limits.maxBacklog)} records.`,
    );
  }
  if (runs.filter(({ phase }) => phase === 'waiting').length >= MAX_IN_LINE) {
    throw new Refusal(429, `The lab is full, and so is its line of ${MAX_IN_LINE}.`);
  }
  const own = runs.filter((run) => run.reader === reader);
  for (const { place } of own) place.hasSuccessor = true;

  function keepUnder(limit: number, among: Run[], what: string): void {
    const going = among.filter(({ phase }) => !isOver(phase));
    if (going.length < limit) return;
    const leaving = going.find((run) => run.canGiveWay);
    if (!leaving) throw new Refusal(429, `You have ${limit} ${what}. Stop one to start another.`);
    leaving.giveWay();
  }
  const ofSameLab = own.filter((run) => run.scenario.lab === scenario.lab);
  if (isShared)
    keepUnder(
      Math.max(2, Math.ceil(definition.runsAtOnce(scenario.settings) / 3)),
      ofSameLab,
      'runs of this lab',
    );
  keepUnder(limits.maxRunsPerReader, own, 'labs running');
}

/** The run of an exclusive lab that this one has to wait for, even while it clears up. */
export function holderFor(run: Run, runs: Run[]): Run | undefined {
  if (run.scope || !definitionOf(run.scenario).isExclusive) return undefined;
  return runs.find(({ scope, scenario }) => scope && scenario.lab === run.scenario.lab);
}

const holdsPlace = ({ scope, phase }: Run): boolean => scope !== null && !isOver(phase);

const loadOf = (runs: Run[]): number =>
  sum(runs.filter(holdsPlace), ({ place }) => place.usualLoad + place.extraLoad);

/** Whether the machine is busy enough for a run that nobody watches to disturb those that somebody does. */
export function isCrowded(runs: Run[]): boolean {
  return loadOf(runs) > MACHINE_LOAD / 2;
}

/** Whether the machine can carry what a run asks for: its beginning, or a backlog. */
export function hasRoomFor({ place }: Run, runs: Run[], { maxRuns }: RunLimits): boolean {
  const going = runs.filter(holdsPlace);
  // A host who allows more runs than usual vouches for the machine.
  const freeLoad = MACHINE_LOAD * Math.max(1, maxRuns / USUAL_MAX_RUNS) - loadOf(runs) + ROUNDING;
  if (!place.request) return going.length < maxRuns && place.usualLoad <= freeLoad;
  // Runs that wait for a backlog could fill the machine, so one backlog can always go ahead.
  const isAlone = going.every((run) => run.place === place || run.place.extraLoad === 0);
  return isAlone || place.request.load - place.extraLoad <= freeLoad;
}

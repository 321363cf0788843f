import { least } from 'd3-array';
import { quotaUses } from './allowance';
import { needsOneQueue, type Demand } from './demand';
import { urgentWaitMs, works, type Candidate } from './estimate';
import { lacksOf } from './lacks';
import { MARGINS, type Margin } from './margin';
import { candidatesWith, withFewerSends, withFewestWorkers, type Premises } from './search';

/** A second lane has to be operated, so one topic may take this many more workers and still win. */
const ONE_TOPIC_ALLOWANCE = { share: 0.5, workers: 3 };

/** The candidate that won, with those that it was compared with. */
interface Winner extends Candidate {
  /** The other design, if it meets the demand with the same margin and the same use of the quota. */
  rival: Candidate | null;
  /** For two lanes, the best that one topic does with as many workers and as much quota. It does not work. */
  oneTopicOfSameSize: Candidate | null;
}

/** All that the page, the note and the project say comes from this. None of them searches again. */
export interface Plan extends Winner {
  /** As the reader gave it. `demand` has one part of a split burst, and no quota that is not paced. */
  asked: Demand;
  /** The two lanes that would be recommended, if the ordering need did not forbid them. */
  forbiddenLanes: Candidate | null;
  /** A sentence for each part of the full margin that it does not have. */
  lacks: string[];
}

/** One topic if it takes few more workers, and an existing topic's partitions if they are enough. */
function simplerOf(settled: Omit<Premises, 'design' | 'keptPartitions'>): Winner | null {
  const premisesOf = (design: Candidate['design']): Premises[] =>
    [...new Set([settled.demand.existingPartitions, null])].map((keptPartitions) => ({
      ...settled,
      design,
      keptPartitions,
    }));
  const [twoLanes = null] = premisesOf('two-lanes').flatMap((o) => withFewestWorkers(o) ?? []);
  const oneTopics = premisesOf('one-topic').flatMap((o) => withFewestWorkers(o) ?? []);
  if (!twoLanes)
    return oneTopics[0] ? { ...oneTopics[0], rival: null, oneTopicOfSameSize: null } : null;

  const { share, workers } = ONE_TOPIC_ALLOWANCE;
  const mostWorkers = twoLanes.workers + Math.max(workers, share * twoLanes.workers);
  // The search steps over some counts, and this is the one that the reader is told about.
  const ofSameSize = premisesOf('one-topic').flatMap((o) => candidatesWith(o, twoLanes.workers));
  const oneTopic =
    oneTopics.find((candidate) => candidate.workers <= mostWorkers) ?? ofSameSize.find(works);
  if (oneTopic) return { ...oneTopic, rival: twoLanes, oneTopicOfSameSize: null };
  const used = twoLanes.quota?.usedPerSecond;
  const atSamePace = ofSameSize.filter(({ quota }) => quota?.usedPerSecond === used);
  return {
    ...twoLanes,
    rival: least(oneTopics, (candidate) => candidate.workers) ?? null,
    oneTopicOfSameSize:
      least(atSamePace, (candidate) => urgentWaitMs(candidate, candidate.margin)) ?? null,
  };
}

function winnerFor(demand: Demand, margins: Margin[]): Winner | null {
  for (const margin of margins) {
    for (const use of quotaUses(demand)) {
      const winner = simplerOf({ ...use, margin });
      if (winner) return winner;
    }
  }
  return null;
}

export function canMeet(demand: Demand, margins: Margin[] = MARGINS): boolean {
  return winnerFor(demand, margins) !== null;
}

/** The simplest design that meets the demand, with the most margin. Null if there is none. */
export function planFor(asked: Demand): Plan | null {
  const winner = winnerFor(asked, MARGINS);
  if (!winner) return null;
  const sized = { ...winner, ...withFewerSends(winner) };
  const freer = needsOneQueue(asked) && winnerFor({ ...asked, ordering: 'within-kind' }, MARGINS);
  const forbiddenLanes = freer && freer.design === 'two-lanes' ? freer : null;
  return { ...sized, asked, forbiddenLanes, lacks: lacksOf(sized) };
}

export function isTight({ lacks }: Plan): boolean {
  return lacks.length > 0;
}

/** For a reader who has typed no deadline: the example's must not make their own traffic impossible. */
export function withoutBorrowedDeadline<Given extends Demand>(
  given: Given,
  example: Demand,
): Given {
  const borrowed = { ...given, burstDeadlineSeconds: example.burstDeadlineSeconds };
  const traffic = ['urgentPerSecond', 'bulkPerSecond', 'burst'] as const;
  if (traffic.every((name) => given[name] === example[name]) || canMeet(borrowed)) return borrowed;
  const without = { ...given, burstDeadlineSeconds: null };
  return canMeet(without) ? without : borrowed;
}

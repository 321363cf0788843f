import { least } from 'd3-array';
import { quotaUses } from './allowance';
import { needsOneQueue, type Demand } from './demand';
import { urgentWaitMs, works, type Draft } from './estimate';
import { lacksOf } from './lacks';
import { MARGINS, type Margin } from './margin';
import { draftsWith, withFewerSends, withFewestWorkers, type Outline } from './search';

/** A second lane has to be operated, so one topic may take this many more workers and still win. */
const ONE_TOPIC_ALLOWANCE = { share: 0.5, workers: 3 };

/** The draft that won, with those that it was compared with. */
interface Choice extends Draft {
  /** The other design, if it meets the demand with the same margin and the same use of the quota. */
  rival: Draft | null;
  /** For two lanes, the best that one topic does with as many workers and as much quota. It does not work. */
  oneTopicOfSameSize: Draft | null;
}

/** All that the page, the note and the project say comes from this. None of them searches again. */
export interface Plan extends Choice {
  /** As the reader gave it. `demand` has one part of a split burst, and no quota that is not paced. */
  asked: Demand;
  /** The two lanes that would be recommended, if the ordering need did not forbid them. */
  forbiddenLanes: Draft | null;
  /** A sentence for each part of the full margin that it does not have. */
  lacks: string[];
}

/** One topic if it takes few more workers, and an existing topic's partitions if they are enough. */
function simplerOf(settled: Omit<Outline, 'design' | 'keptPartitions'>): Choice | null {
  const outlinesOf = (design: Draft['design']): Outline[] =>
    [...new Set([settled.demand.existingPartitions, null])].map((keptPartitions) => ({
      ...settled,
      design,
      keptPartitions,
    }));
  const [twoLanes = null] = outlinesOf('two-lanes').flatMap((o) => withFewestWorkers(o) ?? []);
  const oneTopics = outlinesOf('one-topic').flatMap((o) => withFewestWorkers(o) ?? []);
  if (!twoLanes)
    return oneTopics[0] ? { ...oneTopics[0], rival: null, oneTopicOfSameSize: null } : null;

  const { share, workers } = ONE_TOPIC_ALLOWANCE;
  const mostWorkers = twoLanes.workers + Math.max(workers, share * twoLanes.workers);
  // The search steps over some counts, and this is the one that the reader is told about.
  const ofSameSize = outlinesOf('one-topic').flatMap((o) => draftsWith(o, twoLanes.workers));
  const oneTopic =
    oneTopics.find((draft) => draft.workers <= mostWorkers) ?? ofSameSize.find(works);
  if (oneTopic) return { ...oneTopic, rival: twoLanes, oneTopicOfSameSize: null };
  const used = twoLanes.quota?.usedPerSecond;
  const atSamePace = ofSameSize.filter(({ quota }) => quota?.usedPerSecond === used);
  return {
    ...twoLanes,
    rival: least(oneTopics, (draft) => draft.workers) ?? null,
    oneTopicOfSameSize: least(atSamePace, (draft) => urgentWaitMs(draft, draft.margin)) ?? null,
  };
}

function choiceFor(demand: Demand, margins: Margin[]): Choice | null {
  for (const margin of margins) {
    for (const use of quotaUses(demand)) {
      const choice = simplerOf({ ...use, margin });
      if (choice) return choice;
    }
  }
  return null;
}

export function canMeet(demand: Demand, margins: Margin[] = MARGINS): boolean {
  return choiceFor(demand, margins) !== null;
}

/** The simplest design that meets the demand, with the most margin. Null if there is none. */
export function planFor(asked: Demand): Plan | null {
  const choice = choiceFor(asked, MARGINS);
  if (!choice) return null;
  const sized = { ...choice, ...withFewerSends(choice) };
  const freer = needsOneQueue(asked) && choiceFor({ ...asked, ordering: 'within-kind' }, MARGINS);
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

import type { ByKind } from '../kind';
import type { RaceDesignId } from './designs';

export const MAX_ENTRANTS = 4;

export interface Pace {
  /** How long a mail takes. */
  handlerMs: number;
  /** The least time from one mail's start to the next: longer than `handlerMs` under a quota. */
  slotMs: number;
}

export interface Crew extends Pace {
  count: number;
}

export interface Entrant {
  id: RaceDesignId;
  crews: ByKind<Crew>;
}

export interface Traffic {
  perSecond: ByKind<number>;
  /** Bulk mail that is already waiting when the clock starts. */
  backlog: number;
  /** How many users the mail is spread over; null for mail without keys. */
  users: number | null;
}

/** Everything that one race runs. */
export interface Heat {
  entrants: Entrant[];
  traffic: Traffic;
  /** Whether each user gets enough mail for a reordering to show. */
  testsOrder: boolean;
  durationMs: number;
  seed: number;
}

const PACE = { handlerMs: 40, slotMs: 40 };
const CREWS = { urgent: { count: 1, ...PACE }, bulk: { count: 3, ...PACE } };

export const TRAFFIC_SHAPES = {
  backlog: { title: 'Backlog, urgent trickle', urgentPerSecond: 3, backlog: 1_500 },
  surge: { title: 'Urgent surge', urgentPerSecond: 60, backlog: 0 },
  flood: { title: 'Urgent flood', urgentPerSecond: 150, backlog: 1_500 },
};

export type TrafficShape = keyof typeof TRAFFIC_SHAPES;

export const TRAFFIC_SHAPE_IDS = Object.keys(TRAFFIC_SHAPES) as TrafficShape[];

export interface RaceSettings {
  designs: RaceDesignId[];
  traffic: TrafficShape;
  seed: number;
}

/** Every design gets the same four workers, and the backlog outlasts the race in all of them. */
export function heatOf({ designs, traffic, seed }: RaceSettings): Heat {
  const { urgentPerSecond, backlog } = TRAFFIC_SHAPES[traffic];
  return {
    entrants: designs.map((id) => ({ id, crews: CREWS })),
    traffic: { perSecond: { urgent: urgentPerSecond, bulk: 0 }, backlog, users: 400 },
    testsOrder: true,
    durationMs: 12_000,
    seed,
  };
}

export function capacityPerSecond({ count, slotMs }: Crew): number {
  return (count * 1_000) / slotMs;
}

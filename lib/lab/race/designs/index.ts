import type { Brief, RaceDesign } from '../design';
import * as all from './all';

export type RaceDesignId = keyof typeof all;

export const RACE_DESIGNS: Record<RaceDesignId, (brief: Brief) => RaceDesign> = all;

export const RACE_DESIGN_IDS = (Object.keys(all) as RaceDesignId[]).sort();

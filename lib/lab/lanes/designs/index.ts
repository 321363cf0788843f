import type { Design, Service } from '../design';
import { morePartitions } from './more-partitions';
import { oneTopic } from './one-topic';
import { priorityField } from './priority-field';
import { twoLanes } from './two-lanes';

export const DESIGNS = {
  'one-topic': oneTopic,
  'priority-field': priorityField,
  'more-partitions': morePartitions,
  'two-lanes': twoLanes,
} satisfies Record<string, (service: Service) => Design>;

export type DesignId = keyof typeof DESIGNS;

export const DESIGN_IDS = Object.keys(DESIGNS) as DesignId[];

import type { ExerciseName } from '../../../check/exercises';
import type { Script } from '../steps';
import { deploySafely } from './deploy-safely';
import { freeTheReset } from './free-the-reset';
import { keepTheOrder } from './keep-the-order';
import { oneBadRecipient } from './one-bad-recipient';
import { rideOutAnOutage } from './ride-out-an-outage';
import { shareTheQuota } from './share-the-quota';
import { surviveACrash } from './survive-a-crash';
import { trustNoAnswer } from './trust-no-answer';

/** A script for each stage of each exercise. */
export const SCRIPTS: Record<ExerciseName, Script[]> = {
  'free-the-reset': [freeTheReset],
  'survive-a-crash': [surviveACrash],
  'one-bad-recipient': oneBadRecipient,
  'share-the-quota': [shareTheQuota],
  'keep-the-order': [keepTheOrder],
  'deploy-safely': [deploySafely],
  'trust-no-answer': trustNoAnswer,
  'ride-out-an-outage': rideOutAnOutage,
};

import type { Rule } from '../rule';
import { takesYesForAnAnswer, timesOut } from './answers';
import {
  backsOff,
  doesNotBlock,
  keepsGoodMail,
  parksBadMail,
  takesNoForAnAnswer,
} from './bad-mail';
import { commitsSafely, losesNothing, sendsOnce } from './delivery';
import { commits, keepsSending, startsAtEarliest } from './flow';
import { bulkPasses, urgentPasses } from './lanes';
import { keepsOrder, sendsTogether } from './order';
import { easesOff, keepsTheBacklog, resumes } from './outage';
import {
  keepsRunning,
  limitsCalls,
  limitsOutput,
  postsTheMail,
  stopsWhenTold,
  usesThePrefix,
} from './process';
import { sparesUrgent, staysInQuota, urgentFirst, usesTheQuota } from './quota';

/** The ids are in the checker's JSON, so they never change. */
export const RULES = {
  'limits-output': limitsOutput,
  'limits-calls': limitsCalls,
  'posts-the-mail': postsTheMail,
  'uses-the-prefix': usesThePrefix,
  'starts-at-earliest': startsAtEarliest,
  'keeps-running': keepsRunning,
  'keeps-sending': keepsSending,
  'keeps-good-mail': keepsGoodMail,
  'loses-nothing': losesNothing,
  'sends-once': sendsOnce,
  commits,
  'urgent-passes': urgentPasses,
  'bulk-passes': bulkPasses,
  'parks-bad-mail': parksBadMail,
  'takes-no-for-an-answer': takesNoForAnAnswer,
  'does-not-block': doesNotBlock,
  'backs-off': backsOff,
  'commits-safely': commitsSafely,
  'stays-in-quota': staysInQuota,
  'spares-urgent': sparesUrgent,
  'urgent-first': urgentFirst,
  'uses-the-quota': usesTheQuota,
  'sends-together': sendsTogether,
  'keeps-order': keepsOrder,
  'stops-when-told': stopsWhenTold,
  'takes-yes-for-an-answer': takesYesForAnAnswer,
  'times-out': timesOut,
  'eases-off': easesOff,
  'keeps-the-backlog': keepsTheBacklog,
  resumes,
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

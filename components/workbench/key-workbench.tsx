import type { ReactNode } from 'react';
import { prepareAnswers } from './answer';
import { LazyWorkbench } from './lazy-workbench';
import { DEFAULT_SETTINGS, spreadChoicesOf } from './settings';

const SAMPLE_KEYS = `key,count
account-A,9000
account-B,700
account-C,1200
account-D,450
account-E,800
account-F,950
account-G,300
account-H,600
`;

/** The sample is worked out at build time, so the page needs no parser until the reader types. */
export function KeyWorkbench(): ReactNode {
  const answer = prepareAnswers(SAMPLE_KEYS)(spreadChoicesOf(DEFAULT_SETTINGS, 0));
  return <LazyWorkbench sample={SAMPLE_KEYS} sampleAnswer={answer} />;
}

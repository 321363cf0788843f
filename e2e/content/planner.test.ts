import { expect, test } from 'vitest';
import { isTight } from '@/lib/planner/plan';
import { canBeMet, PLANNER_FAULTS, seededAnswers } from '../support/planner-audit';

// The `designs` benchmark audits 1,000 demands, of which these are the first.
const answers = seededAnswers(250);

test('the demands have every kind of answer', () => {
  const shareOf = (isOne) => answers.filter(isOne).length / answers.length;
  expect(shareOf(({ plan }) => !plan)).toBeGreaterThan(0.1);
  expect(shareOf(({ plan }) => plan && isTight(plan))).toBeGreaterThan(0.015);
  expect(shareOf(({ plan }) => plan?.workers > 4)).toBeGreaterThan(0.05);
  for (const design of ['one-topic', 'two-lanes'])
    expect(shareOf(({ plan }) => plan?.design === design)).toBeGreaterThan(0.1);
});

test.each([
  ['every plan meets its target and its deadline, with its margin and without', 'plansMissed'],
  ['no plan makes more calls in a second than the quota allows', 'plansOverQuota'],
  ['nothing that the simulation can meet is called impossible', 'wronglyImpossible'],
  ['no plan has over twice the workers that its margin needs', 'plansWasteful'],
])('%s', (_, fault) => {
  expect(answers.filter(PLANNER_FAULTS[fault]).map(({ demand }) => demand)).toEqual([]);
});

test('the simulation’s search finds a design where there is one', () => {
  const planned = answers.filter(({ plan }) => plan).slice(0, 100);
  expect(planned.filter(canBeMet)).toHaveLength(100);
});

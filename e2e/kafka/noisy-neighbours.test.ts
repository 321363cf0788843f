import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { runLab } from './harness';

test('behind one tenant’s campaign every small tenant waits when keyed by recipient, and none does with a budget', async () => {
  const run = await runLab('tenants-campaign');
  const { state, measurements } = await run.until(({ isFinished }) => isFinished);
  const [byRecipient, byTenant, withBudget] = state.services;
  const countBehind = ({ smallMails }, mails) =>
    smallMails.filter(({ position }) => position.offset >= mails).length;

  expect(countBehind(byRecipient, 400)).toBe(20);
  expect(countBehind(byTenant, 2_000)).toBe(5);
  expect(countBehind(byTenant, 20)).toBe(5);
  // The budget is by the second, and a busy machine can take more than one to write the campaign.
  expect(countBehind(withBudget, 150)).toBe(0);
  const stored = withBudget.offsets.map(({ partitions }) =>
    sum(partitions, ({ endOffset }) => endOffset),
  );
  expect(sum(stored)).toBe(2_020);
  expect(stored[0]).toBeGreaterThanOrEqual(50 + 20);

  const sentAtMs = ({ smallMails }) => smallMails.map((mail) => mail.sentAtMs);
  expect(Math.max(...sentAtMs(withBudget))).toBeLessThan(Math.min(...sentAtMs(byRecipient)));
  expect(byRecipient.campaignDoneAtMs).toBeLessThan(withBudget.campaignDoneAtMs);
  expect(withBudget.campaignDoneAtMs).toBeLessThan(byTenant.campaignDoneAtMs);
  const late = Object.values(measurements);
  if (!late[0].caveat) expect(late.map(({ value }) => value)).toEqual([20, 5, 0]);
});

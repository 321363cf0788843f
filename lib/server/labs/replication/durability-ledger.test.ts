import { expect, test } from 'vitest';
import { DurabilityLedger } from './durability-ledger';

test('a record is lost when its offset holds another, and unknown until that offset is read', () => {
  const ledger = new DurabilityLedger();
  ledger.recordAcknowledged(0, 'a');
  ledger.recordAcknowledged(1, 'dropped by the next leader');
  ledger.recordRead([{ offset: 0, value: 'a' }]);
  expect(ledger).toMatchObject({ acknowledged: 2, readBack: 1, lost: 0 });

  ledger.recordRead([{ offset: 1, value: 'c' }]);
  ledger.recordAcknowledged(1, 'c');
  expect(ledger).toMatchObject({ acknowledged: 3, readBack: 2, lost: 1 });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BulkLedger } from './bulk-ledger';

test('the ledger notices exactly the repeats, and is not drained while a record is missing', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(19), { size: 'medium' }), (sequences) => {
      const ledger = new BulkLedger(20);
      const firsts = sequences.filter((sequence) => ledger.record(sequence, 'sent', 5));
      expect(firsts).toEqual([...new Set(sequences)]);
      expect(ledger.tally(20, 0).drainedInMs).toBe(firsts.length === 20 ? 5 : null);
    }),
    { seed: 1 },
  );
});

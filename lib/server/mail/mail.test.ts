import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeMail, ForeignRecord, sequenceIn } from './mail';

test('the sequence is read from any mail, and from one that another client laid out', () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.string(), (sequence, clientId) => {
      const values = [
        encodeMail({ sequence, clientId }),
        JSON.stringify({ clientId, sequence }, null, 1),
      ];
      expect(values.map((value) => sequenceIn(Buffer.from(value)))).toEqual([sequence, sequence]);
    }),
    { seed: 1 },
  );
});

test.each([
  null,
  '',
  'null',
  'not json',
  '{}',
  '{"sequence":',
  '{"sequence":"1"}',
  '{"sequence":1.5}',
  '{"sequence":12',
])('%j is a foreign record', (value) =>
  expect(() => sequenceIn(value === null ? null : Buffer.from(value))).toThrow(ForeignRecord),
);

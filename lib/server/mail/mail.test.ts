import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backlogEncoder, encodeMail, ForeignRecord, sequenceIn } from './mail';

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

test('a backlog’s mail is the same text as any other', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), fc.nat(), (clientId, sequence) => {
    expect(backlogEncoder(clientId)(sequence)).toBe(encodeMail({ clientId, sequence }));
  });
  fc.assert(property, { seed: 1 });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES as SIZING_RULES } from '@/components/lab/sizing/demand-form';
import { EXAMPLE } from '@/lib/planner/demand';
import { demandSchema } from '@/lib/planner/schema';
import { AMOUNTS, readAmount, RULES, textOf } from '@/lib/planner/fields';
import { COUNT, MILLISECONDS, RATE, readField, SECONDS } from '@/lib/lab/quantity-field';
import { ROOT } from '../support/product';

const ROW_OF_KIND = new Map([
  [COUNT, 'A count'],
  [MILLISECONDS, 'A time'],
  [SECONDS, 'A time'],
  [RATE, 'A rate'],
]);
const [, section] = readFileSync(join(ROOT, 'docs/workbench.md'), 'utf8').split('## Typed amounts');

/** What the docs give for a kind of amount, and what a field's refusals suggest. */
function examplesOf(kind) {
  const row = section.split('\n').find((line) => line.startsWith(`| ${ROW_OF_KIND.get(kind)} `));
  const documented = [...row.matchAll(/`(.+?)`/g)].map(([, text]) => text);
  expect(documented.length).toBeGreaterThan(4);
  return [...documented, ...kind.examples];
}

test.each([...Object.values(SIZING_RULES), ...Object.values(RULES)])(
  '$label takes each documented amount of its kind',
  (rule) => {
    const refused = examplesOf(rule.kind).filter((text) => 'error' in readField(rule, text));
    // No topic has millions of partitions.
    const tooMany = rule === RULES.existingPartitions ? ['2 million', '5m', '2 million'] : [];
    expect(refused).toEqual(tooMany);
  },
);

test.each(AMOUNTS.filter((name) => name !== 'existingPartitions'))(
  'the design tool has a plan or a reason for each documented %s, and writes it so that it reads back',
  (name) => {
    for (const text of [
      ...examplesOf(RULES[name].kind),
      ...(RULES[name].kind === RATE ? ['2.5/h'] : []),
    ]) {
      const demand = { ...EXAMPLE, ...readAmount(name, text) };
      expect(demandSchema.safeParse(demand).error?.message ?? 'planned', text).toMatch(
        /^planned$|impossible\. /,
      );
      expect(readAmount(name, textOf(demand, name))[name] / demand[name], text).toBeCloseTo(1, 2);
    }
  },
);

import { useState, type ReactNode } from 'react';
import { formatCount } from '@/lib/lab/format';
import {
  COUNT_SUFFIXES,
  durationSuffixes,
  parseQuantity,
  type Quantity,
  type Suffixes,
} from '@/lib/lab/quantity';
import type { Demand } from '@/lib/lab/sizing/sizing';
import { Settings } from '../panel/choices';
import { QuantityField } from '../panel/quantity-field';

const FIELDS: Record<
  keyof Demand,
  { label: string; suffixes: Suffixes; min: number; max: number }
> = {
  perSecond: { label: 'Mails a second, at peak', suffixes: COUNT_SUFFIXES, min: 0.01, max: 1e8 },
  handlerMs: { label: 'Time per mail (ms)', suffixes: durationSuffixes(1), min: 0.001, max: 3.6e6 },
  outageSeconds: {
    label: 'Outage to survive (s)',
    suffixes: durationSuffixes(1_000),
    min: 0,
    max: 1e6,
  },
  catchUpSeconds: {
    label: 'Time to catch up (s)',
    suffixes: durationSuffixes(1_000),
    min: 1,
    max: 1e6,
  },
};

const NAMES = Object.keys(FIELDS) as (keyof Demand)[];

function read(name: keyof Demand, text: string): Quantity {
  const { suffixes, min, max } = FIELDS[name];
  const quantity = parseQuantity(text, suffixes);
  if ('error' in quantity || (quantity.value >= min && quantity.value <= max)) return quantity;
  return { error: `Use ${min} to ${formatCount(max)}.` };
}

interface Props {
  demand: Demand;
  isLocked: boolean;
  /** Gets every field that could be read, and whether that is all of them. */
  onChange: (demand: Demand, isWhole: boolean) => void;
}

export function DemandForm({ demand, isLocked, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<keyof Demand, string>>>({});

  function type(name: keyof Demand, text: string): void {
    const next = { ...typed, [name]: text };
    const quantity = read(name, text);
    const isWhole = NAMES.every(
      (field) => next[field] === undefined || 'value' in read(field, next[field]),
    );
    setTyped(next);
    onChange('value' in quantity ? { ...demand, [name]: quantity.value } : demand, isWhole);
  }

  return (
    <Settings isLocked={isLocked}>
      {NAMES.map((name) => {
        const text = typed[name];
        const quantity = text === undefined ? null : read(name, text);
        return (
          <QuantityField
            key={name}
            label={FIELDS[name].label}
            text={text ?? String(demand[name])}
            error={quantity && 'error' in quantity ? quantity.error : null}
            onChange={(text) => type(name, text)}
          />
        );
      })}
    </Settings>
  );
}

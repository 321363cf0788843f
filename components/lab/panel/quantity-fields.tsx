import type { ReactNode } from 'react';
import { readField, type QuantityRule } from '@/lib/lab/quantity-field';
import { useDraft } from '../../site/drafts';
import { TextField } from './choices';

/** What the reader has typed into a lab's quantity fields, which outlives Back and a reload. */
export interface QuantityDraft<Name extends string> {
  rules: Record<Name, QuantityRule>;
  /** A field that has not been typed in shows its value. */
  texts: Partial<Record<Name, string>>;
  areAllRead: boolean;
  setTexts: (texts: Partial<Record<Name, string>>) => void;
}

/** While a recording plays, the fields show its values, and the draft waits behind them. */
export function useQuantityDraft<Name extends string>(
  labId: string,
  rules: Record<Name, QuantityRule>,
  isRecorded: boolean,
): QuantityDraft<Name> {
  const [typed, setTexts] = useDraft<Partial<Record<Name, string>>>(`${labId}.quantities`, {});
  const texts: typeof typed = isRecorded ? {} : typed;
  const areAllRead = (Object.keys(rules) as Name[]).every(
    (name) => texts[name] === undefined || 'value' in readField(rules[name], texts[name]),
  );
  return { rules, texts, areAllRead, setTexts };
}

/** For values that hold more than each field's number, as a quota holds its period. */
export interface Spelling<Name, Values> {
  textOf: (values: Values, name: Name) => string;
  read: (name: Name, text: string) => Partial<Values> | { error: string };
}

interface Props<Name extends string, Values> {
  draft: QuantityDraft<Name>;
  /** By default, every field of the draft. */
  names?: Name[];
  values: Values;
  spelling?: Spelling<Name, Values>;
  /** What is wrong with values that can each be read. */
  errors?: Partial<Record<string, string>>;
  /** Called when a field comes to hold a different value that can be read. */
  onChange: (values: Values, name: Name) => void;
}

function plainSpelling<Name extends string, Values extends Record<Name, number | null>>(
  rules: Record<Name, QuantityRule>,
): Spelling<Name, Values> {
  return {
    textOf: (values, name) => (values[name] === null ? '' : rules[name].kind.format(values[name])),
    read(name, text) {
      const quantity = readField(rules[name], text);
      return 'error' in quantity ? quantity : ({ [name]: quantity.value } as Partial<Values>);
    },
  };
}

/** Text fields, so that they can take `50k` or `2 min`. */
export function QuantityFields<Name extends string, Values extends Record<Name, number | null>>({
  draft: { rules, texts, setTexts },
  names = Object.keys(rules) as Name[],
  values,
  spelling: { textOf, read } = plainSpelling(rules),
  errors,
  onChange,
}: Props<Name, Values>): ReactNode {
  function type(name: Name, text: string): void {
    setTexts({ ...texts, [name]: text });
    const change = read(name, text);
    if ('error' in change) return;
    const isNew = Object.entries(change).some(
      ([key, value]) => values[key as keyof Values] !== value,
    );
    if (isNew) onChange({ ...values, ...change }, name);
  }

  return names.map((name) => {
    const { label, isOptional } = rules[name];
    const text = texts[name];
    const quantity = text === undefined ? null : readField(rules[name], text);
    return (
      <TextField
        key={name}
        label={label}
        placeholder={isOptional ? 'none' : undefined}
        value={text ?? textOf(values, name)}
        error={quantity && 'error' in quantity ? quantity.error : (errors?.[name] ?? null)}
        onChange={(text) => type(name, text)}
      />
    );
  });
}

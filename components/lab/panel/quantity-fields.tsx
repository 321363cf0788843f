import { useState, type ReactNode } from 'react';
import { formatApproximately } from '@/lib/lab/format';
import type { Quantity } from '@/lib/lab/quantity';
import { TextField } from './text-field';

export interface QuantityRule {
  label: string;
  parse: (text: string) => Quantity;
  min: number;
  max: number;
  isWhole?: boolean;
  /** Whether a blank, or a word such as "none", is an answer. */
  isOptional?: boolean;
  format?: (value: number) => string;
}

function read(rule: QuantityRule, text: string): Quantity | { value: null } {
  const { parse, min, max, isWhole, isOptional } = rule;
  if (isOptional && /^\s*(none|no|unlimited|no limit|-)?\s*$/i.test(text)) return { value: null };
  const quantity = parse(text);
  if ('error' in quantity) return quantity;
  if (isWhole && !Number.isInteger(quantity.value)) return { error: 'Use a whole number.' };
  if (quantity.value >= min && quantity.value <= max) return quantity;
  return {
    error: `Use ${min} to ${formatApproximately(max)}${isOptional ? ', or leave it blank' : ''}.`,
  };
}

interface Props<Name extends string, Values> {
  rules: Record<Name, QuantityRule>;
  values: Values;
  /** What is wrong with values that can each be read. */
  errors?: Partial<Record<string, string>>;
  /** Gets every field that could be read, and whether that is all of them. */
  onChange: (values: Values, areAllRead: boolean) => void;
}

/** Text fields, so that they can take `50k` or `2 min`. */
export function QuantityFields<Name extends string, Values extends Record<Name, number | null>>({
  rules,
  values,
  errors,
  onChange,
}: Props<Name, Values>): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const names = Object.keys(rules) as Name[];

  function type(name: Name, text: string): void {
    const next = { ...typed, [name]: text };
    const quantity = read(rules[name], text);
    const areAllRead = names.every(
      (field) => next[field] === undefined || 'value' in read(rules[field], next[field]),
    );
    setTyped(next);
    onChange('value' in quantity ? { ...values, [name]: quantity.value } : values, areAllRead);
  }

  return names.map((name) => {
    const { label, isOptional, format = String } = rules[name];
    const [text, value] = [typed[name], values[name]];
    const quantity = text === undefined ? null : read(rules[name], text);
    return (
      <TextField
        key={name}
        label={label}
        placeholder={isOptional ? 'none' : undefined}
        text={text ?? (value === null ? '' : format(value))}
        error={quantity && 'error' in quantity ? quantity.error : (errors?.[name] ?? null)}
        onChange={(text) => type(name, text)}
      />
    );
  });
}

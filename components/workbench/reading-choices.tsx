import { range } from 'd3-array';
import type { ReactNode } from 'react';
import type { ReadChoices } from '@/lib/workbench/choices';
import type { Preview } from '@/lib/workbench/preview';
import { Select } from '../lab/panel/choices';

interface Props {
  preview: Preview | null;
  choices: ReadChoices;
  onChange: (choices: ReadChoices) => void;
}

/** Shows how the input's shape was read, and lets the reader overrule it. */
export function ReadingChoices({ preview, choices, onChange }: Props): ReactNode {
  const { layout, columns = [] } = preview ?? {};
  const indexes = columns.map(({ index }) => index);
  const keyColumn = layout?.key.index ?? choices.keyColumn ?? 'open';
  const others = indexes.filter((index) => index !== keyColumn);
  const nameOf = (column: number | 'open' | 'none'): string =>
    typeof column === 'string'
      ? { open: 'Not settled', none: 'None' }[column]
      : (columns.find(({ index }) => index === column)?.name ?? `column ${column + 1}`);
  const columnFor = (label: string, role: 'key' | 'count' | 'partition'): ReactNode => (
    <Select<number | 'open' | 'none'>
      label={label}
      value={layout ? (layout[role]?.index ?? 'none') : (choices[`${role}Column`] ?? 'open')}
      options={role === 'key' ? indexes : ['none', ...others]}
      format={nameOf}
      onChange={(column) =>
        column !== 'open' && onChange({ ...choices, [`${role}Column`]: column })
      }
    />
  );
  return (
    <>
      <Select
        label="First row"
        value={choices.firstRow ?? preview?.firstRow ?? 1}
        options={range(1, 21)}
        format={String}
        onChange={(firstRow) => onChange({ ...choices, firstRow })}
      />
      {columns.length > 1 && (
        <>
          {!choices.shown && columnFor('Key column', 'key')}
          {columnFor('Count column', 'count')}
          {columnFor('Partition column', 'partition')}
        </>
      )}
    </>
  );
}

import { sum } from 'd3-array';
import { formatCount, plural } from '../lab/format';
import { hasDoubtfulDot } from '../lab/number';
import { parseQuantity } from '../lab/quantity';
import { InputProblem, type Meaning, type Options, type ReadChoices } from './choices';
import { namesTotal } from './headings';
import { isJson } from './json-table';
import { SAMPLE_ROWS } from './limits';
import { isNullWord, quote, type Cell } from './table';

/** A row, cut down to what matters. */
export interface Entry {
  row: number;
  key: Cell;
  count: number;
  /** Where the input says that the row's records were. */
  partition?: number;
  /** This is where a spreadsheet writes “Total”. */
  firstCell: Cell;
}

export function countOf(countText: string, row: number, { dots, isRecord }: ReadChoices): number {
  let text = countText.trim().replaceAll('"', '');
  if (/^\d{1,15}$/.test(text)) return Number(text);
  if (hasDoubtfulDot(text)) {
    const grouped = text.replace('.', '');
    if (!dots) {
      throw new InputProblem(`The count in row ${row}, “${text}”, can be read two ways.`, {
        [`${formatCount(Number(grouped))}: dots group thousands`]: { dots: 'thousands' },
        [`${Number(text)}: a dot is a decimal point`]: { dots: 'decimal' },
      });
    }
    text = dots === 'thousands' ? grouped : `${text}0`;
  }
  const quantity = parseQuantity(text);
  if ('value' in quantity && Number.isSafeInteger(quantity.value)) return quantity.value;
  const cause = 'error' in quantity ? quantity.error : `${quote(countText)} is not a whole number.`;
  const options: Options = text
    ? { [`Leave out row ${row}`]: { isRecord: { ...isRecord, [row]: false } } }
    : { 'Leave out rows with no count': { oddRows: 'drop' } };
  throw new InputProblem(`The count in row ${row}: ${cause}`, options);
}

/** A total is left out unasked only when both its label and its sum say that it is one. */
export function withoutTotals(all: Entry[], hasCounts: boolean, { totals }: ReadChoices): Entry[] {
  const last = all.at(-1);
  if (!last || all.length < 2 || totals === 'keep') return all;
  const whole = sum(all, ({ count }) => count);
  const addsUp = ({ count }: Entry): boolean => hasCounts && 2 * count === whole;
  const isLabelled = ({ key, firstCell }: Entry): boolean =>
    namesTotal(key) || namesTotal(firstCell);
  const suspects = (hasCounts ? all : [last]).filter(isLabelled);
  // A total in a language that is not listed, or SQL's ROLLUP, shows only by its sum and its place.
  if (suspects.length === 0 && all.length > 2 && addsUp(last) && /^(\D{2,}|)$/.test(last.key ?? ''))
    suspects.push(last);
  const [first] = suspects;
  if (!first) return all;

  if (!totals && !(suspects.length === 1 && isLabelled(first) && addsUp(first))) {
    const timesOver = (whole - first.count) / first.count;
    const others = suspects.length > 1 ? ` (and ${plural(suspects.length - 1, 'more row')})` : '';
    const label = quote(namesTotal(first.firstCell) ? first.firstCell : first.key);
    const warning =
      hasCounts && Number.isInteger(timesOver) && timesOver > 1
        ? ` The other rows add up to ${timesOver} times as much, so some may be subtotals. If so, make the table again with the key as its only row field.`
        : '';
    throw new InputProblem(`Is row ${first.row}, ${label}${others}, a total or a key?${warning}`, {
      'A total: leave it out': { totals: 'drop' },
      'A key': { totals: 'keep' },
    });
  }
  const dropped = new Set(suspects);
  return all.filter((entry) => !dropped.has(entry));
}

function meaningOf(word: string, row: number, { meanings }: ReadChoices): Meaning {
  const chosen = meanings?.[word];
  if (chosen) return chosen;
  const as = (meaning: Meaning): ReadChoices => ({ meanings: { ...meanings, [word]: meaning } });
  const question = `Row ${row} has ${word ? quote(word) : 'nothing'} for its key. What does that stand for?`;
  throw new InputProblem(question, {
    'No key at all': as('missing'),
    'The empty key, which is hashed': as('empty'),
    ...(word && { [`A key that is the text ${quote(word)}`]: as('text') }),
  });
}

const isQuoted = (key: string): boolean => /^(["']).*\1$/s.test(key);
const unquote = (key: string): string =>
  isJson(key) ? (JSON.parse(key) as string) : key.slice(1, -1).replaceAll('""', '"');

/** Text cannot show whether spaces, quotes and `null` are part of a key, so the reader is asked. */
export function withExactKeys(entries: Entry[], choices: ReadChoices): Entry[] {
  const { padding, quotes } = choices;
  const sample = entries
    .slice(0, SAMPLE_ROWS)
    .flatMap(({ key }) => (key && !isNullWord(key.trim()) ? [key] : []));
  if (!padding && sample.filter((key) => key !== key.trim()).length > sample.length / 2) {
    throw new InputProblem('Most keys have spaces around them. Are those part of the keys?', {
      'No: leave the spaces out': { padding: 'drop' },
      'Yes: hash them too': { padding: 'keep' },
    });
  }
  const quoted = sample.find((key) => isQuoted(key.trim()));
  if (!quotes && quoted) {
    const question = `Are the quotes in ${quote(quoted)} part of the key? A JSON serialiser writes them, and they change the hash.`;
    throw new InputProblem(question, {
      'Yes: hash the quotes too': { quotes: 'keep' },
      'No: leave the quotes out': { quotes: 'drop' },
    });
  }
  const exactKeyOf = ({ key: cell, row }: Entry): Cell => {
    const key = padding === 'drop' && cell ? cell.trim() || null : cell;
    if (key === null || isNullWord(key))
      return { missing: null, empty: '', text: key }[meaningOf(key ?? '', row, choices)];
    return quotes === 'drop' && isQuoted(key) ? unquote(key) : key;
  };
  return entries.map((entry) => {
    const key = exactKeyOf(entry);
    return key === entry.key ? entry : { ...entry, key };
  });
}

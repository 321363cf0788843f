import { plural } from '../lab/format';
import { InputProblem, NOT_KEYS, type Options, type ReadChoices } from './choices';
import { doubtAbout } from './doubts';
import { roleOf } from './headings';
import { layoutOf, nameOf, type Layout } from './layout';
import { MAX_ROWS, TOO_MANY_ROWS } from './limits';
import { previewOf, type Preview } from './preview';
import { readTable, splitLines } from './read-table';
import { labelledKey, withShownKey } from './shown-key';
import { survey, type Survey } from './survey';
import { isFilled, mostOf, quote, sampleOf, type Row } from './table';
import { countOf, withExactKeys, withoutTotals, type Entry } from './tally';

/** How tools name a record's partition outside its value, as in `Partition:3` or `[3] at offset`. */
const NAMED_PARTITION =
  /(?:^[^{]*?\bpartition\W{1,3}|^[^{]*?\[(?=\d+\] (?:at offset|@))|\}, partition: )(\d+)/i;

export interface KeyCounts {
  /** A key on several rows has their counts added. */
  counts: Map<string, number>;
  keylessCount: number;
  /** The rows that say which partition their records were in. */
  placed: Entry[];
  /** How the input was read, in words. */
  notes: string[];
}

export interface Reading {
  /** Known even when the keys cannot be read, so that the reader can see why. */
  preview: Preview | null;
  /** Beside a problem, these are the keys as marked, and no verdict may rest on them. */
  keys: KeyCounts | null;
  problem: { text: string; options: Options; isAboutKey: boolean } | null;
}

/** The body without the rows that the reader gave up for having too few or too many values. */
function recordRows({ header, format, columns, body, choices }: Survey, { count }: Layout): Row[] {
  if (format === 'json' || columns.length === 1) return body;
  const headings = header?.cells ?? [];
  const isFixed = format === 'table' && headings.length > 1 && roleOf(headings.at(-1)) !== 'value';
  const width = isFixed ? headings.length : Infinity;
  const isLong = ({ cells }: Row): boolean => cells.slice(width).some(isFilled);
  const isOdd = (row: Row): boolean => isLong(row) || (row.cells.length === 1 && !choices.shown);
  const odd = !choices.oddRows && body.find(isOdd);
  if (odd) {
    const fault = isLong(odd) ? 'more values than there are columns' : 'only one value';
    throw new InputProblem(`Row ${odd.number}, ${quote(odd.text)}, has ${fault}. Is it a record?`, {
      'No: leave out such rows': { oddRows: 'drop' },
      'Yes: read such rows as they are': { oddRows: 'keep' },
    });
  }
  const isWhole = (row: Row): boolean =>
    !isOdd(row) && (!count || isFilled(row.cells[count.index]));
  return choices.oddRows === 'drop' ? body.filter(isWhole) : body;
}

function readEntries(found: Survey, layout: Layout): Entry[] {
  const { header, format, body, choices } = found;
  const { key, count, partition } = layout;
  const isNamed = !header && mostOf(sampleOf(body), ({ text }) => NAMED_PARTITION.test(text));
  const partitionOf = ({ text, cells }: Row): number | undefined => {
    const named = isNamed && choices.partitionColumn === undefined && NAMED_PARTITION.exec(text);
    const digits = named ? named[1] : partition && cells[partition.index];
    const number = isFilled(digits) ? Number(digits.replace(',', '.')) : -1;
    return Number.isSafeInteger(number) && number >= 0 ? number : undefined;
  };
  const all = recordRows(found, layout).map((row) => ({
    row: row.number,
    key: row.cells[key.index] ?? null,
    firstCell: row.cells[0] ?? null,
    count: count ? countOf(row.cells[count.index] ?? '', row.number, choices) : 1,
    partition: partitionOf(row),
  }));
  // JSON says exactly what each key is.
  if (format === 'json') return all;
  // Spaces and quotes around a heading are layout, and so are those around the keys below it.
  const heading = header?.cells[key.index] ?? '';
  return withExactKeys(format === 'tool' ? all : withoutTotals(all, !!count, choices), {
    padding: heading === heading.trim() ? undefined : 'drop',
    quotes: heading.startsWith('"') ? 'drop' : undefined,
    ...choices,
    // Where such records went is known, so the verdict need not rest on what `null` stands for.
    meanings: { ...(isNamed && { null: 'missing' }), ...choices.meanings },
  });
}

function tally(found: Survey, layout: Layout, entries: Entry[], rowCount: number): KeyCounts {
  const { columns, body, notes = [] } = found;
  const counts = new Map<string, number>();
  let keylessCount = 0;
  for (const { key, count } of entries) {
    if (key === null) keylessCount += count;
    else counts.set(key, (counts.get(key) ?? 0) + count);
  }
  const topic = columns.find(({ name }) => /^topic$/i.test(name))?.index ?? -1;
  const isOneTopic = topic < 0 || body.every(({ cells }) => cells[topic] === body[0]?.cells[topic]);
  const placed = entries.filter((one) => isOneTopic && one.partition !== undefined && one.count);
  const counted = layout.count ? `counts from ${nameOf(layout.count)}` : 'each row counts once';
  const leftOut = rowCount - entries.length;
  const more = [
    columns.length > 1 && `Keys come from ${nameOf(layout.key)}, and ${counted}.`,
    leftOut > 0 && `Left out: ${plural(leftOut, 'row')} with a heading, a total or no record.`,
    !isOneTopic && 'The rows are from several topics, and are counted as if from one.',
  ].filter((note) => note !== false);
  return { counts, keylessCount, placed, notes: [...notes, ...more] };
}

function problemOf({ message, options, isAboutKey }: InputProblem): Reading['problem'] {
  const isQuestion = Object.keys(options).length > 0;
  return { text: message, options: isQuestion ? { ...options, ...NOT_KEYS } : {}, isAboutKey };
}

export function readKeys(text: string, choices: ReadChoices = {}): Reading {
  let preview: Preview | null = null;
  try {
    const lines = splitLines(text);
    const table = choices.areKeys === false ? null : readTable(lines, choices);
    if (!table?.rows.length) return { preview, keys: null, problem: null };
    let found = survey(table, lines, choices);
    if (found.body.length > MAX_ROWS) throw new InputProblem(TOO_MANY_ROWS);
    preview = previewOf(found);
    const shown = choices.shown ?? labelledKey(found);
    if (shown) found = withShownKey(found, shown);
    preview = previewOf(found);
    const layout = layoutOf(found);
    preview = previewOf(found, layout);
    const entries = readEntries(found, layout);
    const keys = tally(found, layout, entries, table.rows.length);
    const doubt = doubtAbout(found, layout, entries, keys.counts);
    return { preview: previewOf(found, layout, entries), keys, problem: doubt && problemOf(doubt) };
  } catch (error) {
    if (!(error instanceof InputProblem)) throw error;
    return { preview, keys: null, problem: problemOf(error) };
  }
}

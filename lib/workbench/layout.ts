import { InputProblem, type ReadChoices } from './choices';
import type { Column, Survey } from './survey';
import { KEY_OR_VALUE, quote, WHOLE_OBJECT } from './table';

const MAX_OPTIONS = 6;

export interface Layout {
  key: Column;
  /** Null where each row is one record. */
  count: Column | null;
  partition?: Column;
}

const isCount = ({ role, isNumeric, name }: Column): boolean =>
  role === 'count' && (isNumeric || /count/i.test(name));

/** A column that no heading gives another job. */
const isOpen = (column: Column): boolean =>
  !isCount(column) && ['key', 'name', 'count', null].includes(column.role);

/** The column that a heading or a format confirms as the keys'. */
function confirmedKey({ format, columns: all }: Survey): Column | undefined {
  const hasCounts = all.some(isCount);
  const columns = all.filter(({ name }) => !hasCounts || name !== WHOLE_OBJECT);
  const open = columns.filter(isOpen);
  const named = open.filter(({ role }) => role === 'key');
  const [key, rival] = named.length > 0 ? named : open;
  if (!key || rival) return columns.length === 1 ? columns[0] : undefined;
  const others = columns.filter((column) => column !== key);
  // Numbers beside text may be counts of that text, whatever their heading says.
  const isText = (column: Column): boolean =>
    !column.isNumeric && (isOpen(column) || key.role !== 'key');
  if (format === 'table' && !hasCounts && key.isNumeric && others.some(isText)) return undefined;
  const isCounted = others.every((column) => isCount(column) || column.role === 'partition');
  return key.role || isCounted || key.name === KEY_OR_VALUE ? key : undefined;
}

function countCandidates(found: Survey, key: Column): Layout['count'][] {
  const { format, columns, choices } = found;
  const others = columns.filter((column) => column !== key);
  if (choices.countColumn !== undefined || key.name === WHOLE_OBJECT)
    return [others.find(({ index }) => index === choices.countColumn) ?? null];
  if (others.some(isCount)) return others.filter(isCount);
  const areRecords = format === 'tool' || others.some(({ name }) => /^offset$/i.test(name));
  const mayCount = (column: Column): boolean =>
    column.isNumeric &&
    column.index !== choices.partitionColumn &&
    !column.name.startsWith(`${key.name}.`) &&
    (column.role === 'value'
      ? !areRecords
      : isOpen(column) && !/(\b|_)id$|Id$|ID$/.test(column.name));
  return [...others.filter(mayCount), null];
}

export const nameOf = ({ name }: Column): string =>
  /^(column \d+$|the )/.test(name) ? name : quote(name);

function optionFor(key: Column, count?: Column | null): [label: string, ReadChoices] {
  const withExample = (column: Column): string => `${nameOf(column)} (${column.firstValue.trim()})`;
  const keys = `The key is ${withExample(key)}`;
  if (count === undefined) return [keys, { keyColumn: key.index }];
  const counts = count ? `its count is ${withExample(count)}` : 'each row is one record';
  return [`${keys}, and ${counts}`, { keyColumn: key.index, countColumn: count?.index ?? 'none' }];
}

function keyQuestion(found: Survey): InputProblem {
  const { header, names, columns, body } = found;
  const hasOpenText = columns.some((column) => isOpen(column) && !column.isNumeric);
  const rank = ({ isNumeric, role }: Column): number => 2 * Number(isNumeric) + Number(!role);
  const open = columns.filter((column) => isOpen(column) || !hasOpenText);
  const keys = open.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_OPTIONS);
  const pairs = keys.flatMap((key) => countCandidates(found, key).map((n) => optionFor(key, n)));
  const options = Object.fromEntries(pairs.length <= 4 ? pairs : keys.map((key) => optionFor(key)));
  if (!header && !names) {
    if (body.length === 1 || columns.length > 2)
      options['Every value is a key'] = { listOf: 'values', isConfirmed: true };
    options['Each whole line is a key'] = { listOf: 'lines', isConfirmed: true };
  }
  const isMixed = new Set(columns.map(({ isNumeric }) => isNumeric)).size > 1;
  const seen = isMixed ? 'There are numbers beside text' : 'There are several columns';
  return new InputProblem(`${seen}, and no heading settles it. Which is the key?`, options, true);
}

/** Finds the keys and their counts. It settles only what a heading, a format or the reader says. */
export function layoutOf(found: Survey): Layout {
  const { columns, choices } = found;
  const key = columns.find(({ index }) => index === choices.keyColumn) ?? confirmedKey(found);
  if (!key) throw keyQuestion(found);
  const counts = countCandidates(found, key);
  if (counts.length > 1) {
    throw new InputProblem(
      'There are numbers beside the keys. Do they say how many records each key has?',
      Object.fromEntries(counts.slice(-MAX_OPTIONS).map((count) => optionFor(key, count))),
    );
  }
  const chosen = choices.partitionColumn ?? columns.find(({ role }) => role === 'partition')?.index;
  return {
    key,
    count: counts[0] ?? null,
    partition: columns.find(({ index }) => index === chosen),
  };
}

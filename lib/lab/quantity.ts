import parseDuration from 'parse-duration';
import { NUMBER, parseNumber, withoutFloatNoise, type Quantity } from './number';

const MAX_CHARS = 60;
const MULTIPLIERS = new Map([
  ...['k', 'thousand'].map((word) => [word, 1e3] as const),
  ...['m', 'mn', 'mio', 'mil', 'million', 'millions'].map((word) => [word, 1e6] as const),
  ...['b', 'bn', 'billion', 'billions'].map((word) => [word, 1e9] as const),
]);
/** Only things that are mails here. Any word would let `10 MB/s` pass for ten mails a second. */
const COUNTED_THING =
  /\s*(urgent |bulk )?(e?-?mail|msg|message|record|rec|event|request|req|call|send|op|txn?|transaction|notification|recipient|item|job|reset|newsletter|user|order|payment|invoice|webhook)s?\.?$/;
const HEDGE =
  /^([~≈+]|[<≤]=?|about|around|approx(imately|\.)?|roughly|ca?\.|up to|at most|max\.?|under|within|in)\s*/;
const COUNT = new RegExp(`^(${NUMBER.source})\\s*([a-z]*)\\+?$`);
const DURATION_PART = new RegExp(`(${NUMBER.source})\\s*(\\p{L}*)(?:\\.?,?\\s*(?:and )?)`, 'guy');
const RATE = /^(.+?)\s*(?:\/|\b(?:per|an?|each|every|in)\s)\s*(.+)$/;
const PERIOD_OF_ADVERB: Record<string, string> = {
  hourly: 'hour',
  daily: 'day',
  weekly: 'week',
  monthly: 'month',
  hz: 'second',
};

Object.assign(parseDuration.unit, { msec: 1, milli: 1, usec: 1e-3, μs: 1e-3 });

/** Hands `read` the text in plain lower case. Where that gives null, nothing in it made sense. */
function parseTyped(
  text: string,
  what: string,
  read: (plain: string) => Quantity | null,
): Quantity {
  if (text.length > MAX_CHARS) return { error: 'That is too long for a number.' };
  const plain = text.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ').replace(HEDGE, '');
  if (plain === '') return { error: 'A number is needed.' };
  const problem = /^[-−] ?[\d.]/.test(plain) ? 'is below zero' : `is not a ${what} that fits here`;
  const spelt = plain.replace(/^half an? /, '0.5 ').replace(/^(an?|one) /, '1 ');
  return read(spelt) ?? { error: `“${text.trim()}” ${problem}.` };
}

function scaled(quantity: Quantity, factor: number): Quantity {
  return 'error' in quantity ? quantity : { value: withoutFloatNoise(quantity.value * factor) };
}

function readCount(plain: string): Quantity | null {
  const [, digits, word] = COUNT.exec(plain.replace(COUNTED_THING, '')) ?? [];
  const factor = word ? MULTIPLIERS.get(word) : 1;
  return digits && factor ? scaled(parseNumber(digits), factor) : null;
}

/**
 * The library knows the units, and that `1h30` ends in minutes. But it skips whatever it does not
 * know and takes `1,5` for fifteen, so it is given only checked units and plain numbers.
 */
function readMs(plain: string): Quantity | null {
  if (/^\d+:[0-5]\d:[0-5]\d$/.test(plain)) return { value: parseDuration(plain) ?? 0 };
  const withoutIsoPrefix = plain.replace(/^pt/, '');
  const parts = [...withoutIsoPrefix.matchAll(DURATION_PART)];
  if (parts.map(([part]) => part).join('') !== withoutIsoPrefix) return null;
  let checked = '';
  for (const [index, [, digits = '', unit]] of parts.entries()) {
    const isKnown = unit ? parseDuration(`1${unit}`) : index > 0 && index === parts.length - 1;
    if (!isKnown) return null;
    const number = parseNumber(digits);
    if ('error' in number) return number;
    checked += `${number.value}${unit} `;
  }
  const value = parseDuration(checked);
  return value === null ? null : { value };
}

/** The two halves of a rate. A bare number is per second. */
function splitRate(plain: string): { count: string; period: string } {
  const spelt = plain
    .replace(/(?<![a-z]{2})[rtqme]p([smhd])$/, (_, unit) => `/1${unit}`)
    .replace(/(hourly|daily|weekly|monthly|hz)$/, (adverb) => `/${PERIOD_OF_ADVERB[adverb]}`);
  const [, count = spelt, period = 's'] = RATE.exec(spelt) ?? [];
  return { count, period };
}

function readPeriodMs(period: string): Quantity | null {
  if (period === 'm') return { error: '“m” could be a minute or a month here. Write it out.' };
  return readMs(/^\p{L}/u.test(period) ? `1 ${period}` : period);
}

function readRate(plain: string): Quantity | null {
  const { count, period } = splitRate(plain);
  const [periodMs, amount] = [readPeriodMs(period), readCount(count)];
  if (periodMs && 'error' in periodMs) return periodMs;
  if (!amount || !periodMs) return null;
  if ('error' in amount) return amount;
  return periodMs.value > 0 ? { value: amount.value / (periodMs.value / 1_000) } : null;
}

/** Reads a count as people type it: 50000, 50,000 mails, ~50k or 2 million. Here `m` is a million. */
export const parseQuantity = (text: string): Quantity => parseTyped(text, 'number', readCount);

/** Reads a time such as 40 msec, 5m or 1m30s, in the given unit. A bare number is in it already. */
export const parseDurationIn =
  (unitMs: number) =>
  (text: string): Quantity =>
    parseTyped(text, 'time', (plain) => {
      const [, digits, word] = COUNT.exec(plain) ?? [];
      if (digits && (!word || word === 'k')) return readCount(plain);
      const ms = readMs(plain);
      return ms && scaled(ms, 1 / unitMs);
    });

/** Reads a rate as a number per second: 50, 500 msg/s, 100 rpm, 3M/month or 100/10s. */
export const parseRate = (text: string): Quantity =>
  /\d m ?\/|mHz/.test(text)
    ? { error: '“m” could be a million, messages or a thousandth here. Write it out.' }
    : parseTyped(text, 'rate', readRate);

/** The period that a rate is written over: 86,400 for 50k/day. It is 1 if the text names none. */
export function periodSecondsIn(text: string): number {
  const periodMs = parseTyped(text, 'rate', (plain) => readPeriodMs(splitRate(plain).period));
  return 'value' in periodMs ? periodMs.value / 1_000 : 1;
}

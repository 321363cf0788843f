/** What may follow a number, and what it multiplies by. */
export type Suffixes = Record<string, number>;

const MAX_CHARS = 60;

export const COUNT_SUFFIXES: Suffixes = { k: 1e3, m: 1e6 };

/** Durations, counted in the given unit. */
export function durationSuffixes(unitMs: number): Suffixes {
  const msBySuffix = {
    ms: 1,
    s: 1e3,
    sec: 1e3,
    second: 1e3,
    min: 6e4,
    minute: 6e4,
    h: 36e5,
    hr: 36e5,
    hour: 36e5,
    day: 864e5,
  };
  return Object.fromEntries(
    Object.entries(msBySuffix).flatMap(([suffix, ms]) =>
      (suffix.length > 2 ? [suffix, `${suffix}s`] : [suffix]).map((name) => [name, ms / unitMs]),
    ),
  );
}

export type Quantity = { value: number } | { error: string };

function readDigits(digits: string): Quantity {
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
    const grouped = digits.replace('.', '');
    return {
      error: `“${digits}” can be read two ways. Write ${grouped}, or ${digits}0 for the fraction.`,
    };
  }
  let plain = digits.replace(',', '.');
  if (/^[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?$/.test(digits)) plain = digits.replaceAll(',', '');
  if (/^[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(digits))
    plain = digits.replaceAll('.', '').replace(',', '.');
  const value = Number(plain);
  return Number.isFinite(value) ? { value } : { error: `“${digits}” is not a number.` };
}

/** Reads a number of zero or more as people type it: 50000, 50,000, 50 000, 50k, 1,5 or 2 s. */
export function parseQuantity(text: string, suffixes: Suffixes = COUNT_SUFFIXES): Quantity {
  if (text.length > MAX_CHARS) return { error: 'That is too long for a number.' };
  const compact = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)[\s_'’](?=\d{3}(?!\d))/g, '');
  if (compact === '') return { error: 'A number is needed.' };
  const [, digits, exponent, suffix] =
    /^\+?([\d.,]+)(?:e([+-]?\d{1,2}))?\s*([a-z]*)$/.exec(compact) ?? [];
  if (!digits || (suffix && !Object.hasOwn(suffixes, suffix))) {
    const problem = /^[-−]/.test(compact) ? 'is below zero' : 'is not a number that fits here';
    return { error: `“${text.trim().slice(0, 30)}” ${problem}.` };
  }
  // Nobody groups thousands in front of an exponent, so 9.000e3 is not in doubt.
  const read = readDigits(exponent && /[.,]\d+$/.test(digits) ? `${digits}0` : digits);
  if ('error' in read) return read;
  const factor = 10 ** Number(exponent ?? 0) * (suffixes[suffix ?? ''] ?? 1);
  // Without this, 1.1k is 1100.0000000000002.
  return { value: Number((read.value * factor).toPrecision(15)) };
}

export const parseDurationIn =
  (unitMs: number) =>
  (text: string): Quantity =>
    parseQuantity(text, durationSuffixes(unitMs));

/** Reads a rate as a number per second: 50, 50/s, 3k a minute or 1,000,000 per day. */
export function parseRate(text: string): Quantity {
  const [, count = text, period = 's'] =
    /^(.+?)(?:\/|\sper\s|\san?\s)\s*(\w+)\s*$/i.exec(text) ?? [];
  const seconds = parseQuantity(`1 ${period}`, durationSuffixes(1_000));
  if ('error' in seconds) return { error: `“${period.slice(0, 30)}” is not s, min, h or day.` };
  const quantity = parseQuantity(count);
  return 'error' in quantity ? quantity : { value: quantity.value / seconds.value };
}

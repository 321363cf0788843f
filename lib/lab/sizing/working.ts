import { range } from 'd3-array';
import { formatCount } from '../format';
import { roundUp, size, withoutNoise, type Workload } from './sizing';

const MAX_DIGITS = 15;
/** Enough to show a typed figure as it was typed. */
const TYPED_DIGITS = 7;

/** To so many significant digits, but never coarser than a whole number. */
function round(value: number, digits: number): number {
  return value >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
}

/** In plain digits, where `String` would write a tiny number with an exponent. */
function write(value: number): string {
  const [mantissa = '', exponent = '0'] = value.toExponential().split('e');
  const decimals = Math.max(0, mantissa.replace('.', '').length - 1 - Number(exponent));
  const [whole, ...fraction] = value.toFixed(decimals).split('.');
  return [formatCount(Number(whole)), ...fraction].join('.');
}

function fewestDigits(areEnough: (digits: number) => boolean): number {
  return range(3, MAX_DIGITS).find(areEnough) ?? MAX_DIGITS;
}

/** The calculator's arithmetic, with just enough digits for each step to give the next. */
export function workingOf(demand: Workload): string {
  const { neededPerSecond, workerPerSecond, partitions } = size(demand);
  const exact = withoutNoise(neededPerSecond / workerPerSecond);
  const quotientDigits = fewestDigits((digits) => roundUp(round(exact, digits)) === partitions);
  const quotient = round(exact, quotientDigits);

  const digits = fewestDigits((digits) => {
    const shown = round(neededPerSecond, digits) / round(workerPerSecond, digits);
    // An exact fit such as 1,000 ÷ 333.33… has no digits that divide evenly.
    return (
      round(shown, quotientDigits) === quotient &&
      (exact === partitions || roundUp(shown) === partitions)
    );
  });
  const needed = write(round(neededPerSecond, digits));
  const worker = write(round(workerPerSecond, digits));
  const [rate, outage, catchUp] = [
    demand.perSecond,
    demand.outageSeconds,
    demand.catchUpSeconds,
  ].map((typed) => write(round(typed, Math.max(TYPED_DIGITS, digits + 2))));
  return `Needed: ${rate} + ${rate} × ${outage} ÷ ${catchUp} = ${needed} a second. One worker sends ${worker}, and ${needed} ÷ ${worker} = ${write(quotient)}, rounded up.`;
}

import { cpus } from 'node:os';
import { sum } from 'd3-array';
import { nowMs } from './clock';

const SAMPLE_MS = 250;
/** A machine with less idle time than this, as a share of one core, had none to give. */
const MIN_IDLE_SHARE = 0.05;
/** The sampling ends by itself, in case nobody ever asks for the result. */
const MAX_SAMPLES = 240;

const idleMs = (): number => sum(cpus(), ({ times }) => times.idle);

/** Returns a function that ends the sampling, and gives the time for which no core was free. */
export function timeFullMachine(): () => number {
  let [atMs, idleBeforeMs, fullMs, sampleCount] = [nowMs(), idleMs(), 0, 0];
  const timer = setInterval(() => {
    const [spanMs, idleNowMs] = [nowMs() - atMs, idleMs()];
    if (idleNowMs - idleBeforeMs < MIN_IDLE_SHARE * spanMs) fullMs += spanMs;
    atMs += spanMs;
    idleBeforeMs = idleNowMs;
    sampleCount += 1;
    if (sampleCount === MAX_SAMPLES) clearInterval(timer);
  }, SAMPLE_MS).unref();
  return () => {
    clearInterval(timer);
    return fullMs;
  };
}

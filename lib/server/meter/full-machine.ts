import { cpus } from 'node:os';
import { sum } from 'd3-array';
import { nowMs } from './clock';
import { Stalls } from './stalls';

const SAMPLE_MS = 250;
/** A machine with less idle time than this, as a share of one core, had none to give. */
const MIN_IDLE_SHARE = 0.05;

const idleMs = (): number => sum(cpus(), ({ times }) => times.idle);

/** The times for which no core was free, until `signal` aborts. */
export function watchFullMachine(signal: AbortSignal): Stalls {
  const full = new Stalls(() => []);
  let [fromMs, idleBeforeMs] = [nowMs(), idleMs()];
  const timer = setInterval(() => {
    const [toMs, idleNowMs] = [nowMs(), idleMs()];
    if (idleNowMs - idleBeforeMs < MIN_IDLE_SHARE * (toMs - fromMs)) full.add({ fromMs, toMs });
    [fromMs, idleBeforeMs] = [toMs, idleNowMs];
    if (signal.aborted) clearInterval(timer);
  }, SAMPLE_MS).unref();
  return full;
}

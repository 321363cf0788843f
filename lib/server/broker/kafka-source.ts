import { setTimeout as delay } from 'node:timers/promises';
import type { Health, Problem } from '../../lab/health';
import { KEEPS_TRYING, messageOf, SetupError } from '../errors';
import type { Target } from '../kafka/target';
import { DiskFull } from './disk';
import { MissingProgram } from './prerequisites';

const LOOK_AGAIN_MS = 3_000;
const MAX_WAIT_MS = 60_000;

export interface ReadyKafka {
  target: Target;
  health: Extract<Health, { kafka: 'ready' }>;
  /** Resolves when it no longer serves, with what happened. */
  ended: Promise<string>;
}

/** A way to get a working Kafka: the course's own, or someone else's. */
export interface KafkaSource {
  start(onStep: (step: string) => void): Promise<ReadyKafka>;
  stop(): Promise<unknown>;
}

function problemIn(error: unknown): Problem {
  if (!(error instanceof SetupError)) return { reason: messageOf(error), remedy: KEEPS_TRYING };
  return { ...error.problem, remedy: `${error.problem.remedy} ${error.outlook}`.trim() };
}

/** It never gives up before `stopping` aborts, so that mending the cause is all that anyone has to do. */
export async function keepKafkaRunning(
  source: KafkaSource,
  stopping: AbortSignal,
  report: (health: Health, target?: Target) => void,
): Promise<void> {
  for (let failures = 0; !stopping.aborted;) {
    try {
      const { target, health, ended } = await source.start((step) => {
        // A retry leaves the last problem on show until it has something better.
        if (failures === 0) report({ kafka: 'starting', step });
      });
      failures = 0;
      report(health, target);
      report({ kafka: 'starting', step: await ended });
    } catch (error) {
      report({ kafka: 'unavailable', ...problemIn(error) });
      failures = error instanceof MissingProgram || error instanceof DiskFull ? 0 : failures + 1;
      await delay(Math.min(MAX_WAIT_MS, LOOK_AGAIN_MS * Math.max(1, failures)));
    }
  }
}

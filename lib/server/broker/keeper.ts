import { setTimeout as delay } from 'node:timers/promises';
import type { Health } from '../../lab/health';
import { KEEPS_TRYING, messageOf, SetupError } from '../errors';
import type { Target } from '../kafka/target';
import { DiskFull } from './disk';
import { MissingProgram } from './prerequisites';

const LOOK_AGAIN_MS = 3_000;
const MAX_WAIT_MS = 60_000;

export interface Serving {
  target: Target;
  health: Extract<Health, { kafka: 'ready' }>;
  /** Resolves when it no longer serves, with what happened. */
  ended: Promise<string>;
}

/** A way to get a working Kafka: the course's own, or someone else's. */
export interface KafkaSource {
  start(onStep: (step: string) => void): Promise<Serving>;
  stop(): Promise<unknown>;
}

/** Keeps Kafka at hand for as long as the course runs, and reports how that is going. */
export class Keeper {
  private target: Target | null = null;
  private isStopping = false;
  private health: Health = { kafka: 'starting', step: '' };

  constructor(
    private readonly source: KafkaSource,
    private readonly onHealth: (health: Health) => void,
  ) {}

  /** Kafka if it is ready, or else why not. */
  current(): Target | string {
    if (this.isStopping) return 'The course is stopping.';
    if (this.health.kafka === 'unavailable') return this.health.reason;
    return this.target ?? 'Kafka is still starting.';
  }

  /** It never gives up, so that mending the cause is all that anyone has to do. */
  async keep(): Promise<void> {
    for (let failures = 0; !this.isStopping;) {
      try {
        // A retry leaves the last problem on show until it has something better.
        const onStep = (step: string): void =>
          void (failures === 0 && this.report({ kafka: 'starting', step }));
        const { target, health, ended } = await this.source.start(onStep);
        [this.target, failures] = [target, 0];
        this.report(health);
        const step = await ended;
        this.target = null;
        this.report({ kafka: 'starting', step });
      } catch (error) {
        const problem =
          error instanceof SetupError
            ? { ...error.problem, remedy: `${error.problem.remedy} ${error.outlook}`.trim() }
            : { reason: messageOf(error), remedy: KEEPS_TRYING };
        this.report({ kafka: 'unavailable', ...problem });
        failures = error instanceof MissingProgram || error instanceof DiskFull ? 0 : failures + 1;
        await delay(Math.min(MAX_WAIT_MS, LOOK_AGAIN_MS * Math.max(1, failures)));
      }
    }
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await this.source.stop();
  }

  private report(health: Health): void {
    if (this.isStopping || JSON.stringify(health) === JSON.stringify(this.health)) return;
    this.health = health;
    this.onHealth(health);
  }
}

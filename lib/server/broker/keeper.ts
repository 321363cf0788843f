import { setTimeout as delay } from 'node:timers/promises';
import type { Health } from '../../lab/health';
import { messageOf, SetupError } from '../errors';
import { launchBroker, waitUntilReady, type Broker } from './broker';
import { KAFKA_VERSION } from './distribution';
import { ensureDistribution } from './install';
import { MissingProgram } from './prerequisites';

const LOOK_AGAIN_MS = 3_000;

/** Keeps one broker running for as long as the course is, and reports how that is going. */
export class BrokerKeeper {
  private broker: Broker | null = null;
  private isStopping = false;
  private health: Health = { kafka: 'starting', step: 'Looking for Java' };

  constructor(
    private readonly cacheDir: string,
    private readonly onHealth: (health: Health) => void,
  ) {}

  /** The broker if it is ready, or else why not. */
  current(): Broker | string {
    if (this.health.kafka === 'unavailable') return this.health.reason;
    if (this.health.kafka === 'ready' && this.broker) return this.broker;
    return 'Kafka is still starting.';
  }

  async keep(): Promise<void> {
    while (!this.isStopping) {
      try {
        await this.runBrokerUntilItExits();
        this.report({ kafka: 'starting', step: 'Kafka stopped unexpectedly' });
      } catch (error) {
        const problem =
          error instanceof SetupError
            ? error.problem
            : { reason: messageOf(error), remedy: 'Start the course again.' };
        this.report({ kafka: 'unavailable', ...problem });
        if (!(error instanceof MissingProgram)) return;
        await delay(LOOK_AGAIN_MS);
      }
    }
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await this.broker?.kill();
  }

  private async runBrokerUntilItExits(): Promise<void> {
    const onStep = (step: string): void => this.report({ kafka: 'starting', step });
    const distribution = await ensureDistribution(this.cacheDir, onStep);
    onStep(`Starting Apache Kafka ${KAFKA_VERSION}`);
    this.broker = await launchBroker(distribution);
    await waitUntilReady(this.broker);
    this.report({ kafka: 'ready', version: KAFKA_VERSION, broker: this.broker.address });
    await this.broker.exited;
  }

  private report(health: Health): void {
    if (this.isStopping || JSON.stringify(health) === JSON.stringify(this.health)) return;
    this.health = health;
    this.onHealth(health);
  }
}

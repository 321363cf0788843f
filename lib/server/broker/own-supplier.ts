import { untilSilent } from '../kafka/readiness';
import { launchBroker, waitUntilReady, type Broker } from './broker';
import { KAFKA_VERSION, type Distribution } from './distribution';
import type { Installer } from './install';
import type { Serving, Supplier } from './keeper';

/** The course's own broker. Each one starts with empty data, so damaged data goes with the old one. */
export class OwnSupplier implements Supplier {
  private broker: Broker | null = null;
  private isStopping = false;
  /** Cheapest first. Each is tried once, since a failure may have nothing to do with the files. */
  private readonly repairs: ((distribution: Distribution) => Promise<void>)[];

  constructor(private readonly installer: Installer) {
    this.repairs = [
      (distribution) => installer.reformat(distribution),
      (distribution) => installer.replace(distribution),
    ];
  }

  async supply(onStep: (step: string) => void): Promise<Serving> {
    const distribution = await this.installer.ensure(onStep);
    onStep(`Starting Apache Kafka ${KAFKA_VERSION}`);
    try {
      if (this.isStopping) throw new Error('The course is stopping.');
      this.broker = await launchBroker(distribution);
      await waitUntilReady(this.broker);
      return this.serving(this.broker);
    } catch (error) {
      const repair = !this.isStopping && this.repairs.shift();
      if (!repair) throw error;
      onStep('Kafka did not start, so its files are being repaired');
      // If the repair fails too, the next start says what is wrong.
      await repair(distribution).catch(() => undefined);
      return this.supply(onStep);
    }
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await this.broker?.kill();
  }

  private serving(broker: Broker): Serving {
    const { target, address } = broker;
    void untilSilent(target.connection, target.lost).then(() => broker.kill());
    return {
      target,
      health: { kafka: 'ready', version: KAFKA_VERSION, broker: address },
      ended: broker.exited.then(() =>
        broker.wasEnded ? 'Kafka stopped answering' : 'Kafka stopped unexpectedly',
      ),
    };
  }
}

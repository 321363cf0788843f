import { tmpdir } from 'node:os';
import { messageOf } from '../errors';
import { untilSilent } from '../kafka/readiness';
import { launchBroker, waitUntilReady, type Broker } from './broker';
import { DiskFull, MB_TO_START, requireRoom, tellsOfFullDisk, untilFull } from './disk';
import { KAFKA_VERSION } from './distribution';
import type { Installer } from './install';
import type { Serving, KafkaSource } from './keeper';

/** The course's own broker. Each one starts with empty data, so damaged data goes with the old one. */
export class OwnKafka implements KafkaSource {
  private broker: Broker | null = null;
  private isStopping = false;

  constructor(private readonly installer: Installer) {}

  /** @param repairs what is left to try if Kafka does not start, cheapest first */
  async start(
    onStep: (step: string) => void,
    repairs: ('reformat' | 'replace')[] = ['reformat', 'replace'],
  ): Promise<Serving> {
    await requireRoom('records', tmpdir(), MB_TO_START);
    const distribution = await this.installer.ensure(onStep);
    onStep(`Starting Apache Kafka ${KAFKA_VERSION}`);
    try {
      if (this.isStopping) throw new Error('The course is stopping.');
      this.broker = await launchBroker(distribution);
      await waitUntilReady(this.broker);
      return this.serving(this.broker);
    } catch (error) {
      // A repair would only need more room.
      if (tellsOfFullDisk(messageOf(error)))
        throw new DiskFull('records', `Kafka cannot write in ${tmpdir()}.`);
      const [repair, ...later] = repairs;
      if (!repair || this.isStopping) throw error;
      onStep('Kafka did not start, so its files are being repaired');
      // If the repair fails too, the next start says what is wrong.
      await this.installer[repair](distribution).catch(() => undefined);
      return this.start(onStep, later);
    }
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await this.broker?.kill();
  }

  private serving(broker: Broker): Serving {
    const { target, address } = broker;
    void untilSilent(target.connection, target.lost).then(() => broker.kill());
    let isDiskFull = false;
    void untilFull(tmpdir(), target.lost).then(async (isFull) => {
      isDiskFull = isFull;
      if (isFull) await broker.kill();
    });
    return {
      target,
      health: { kafka: 'ready', version: KAFKA_VERSION, broker: address },
      ended: broker.exited.then(({ output }) => {
        if (isDiskFull || tellsOfFullDisk(output)) return 'The disk is full';
        return broker.wasEnded ? 'Kafka stopped answering' : 'Kafka stopped unexpectedly';
      }),
    };
  }
}

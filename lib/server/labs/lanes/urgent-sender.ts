import type { Producer } from 'kafkajs';
import type { PeriodLatency } from '../../meter/latency';
import { encodeMail } from '../../workload/encode-mail';
import type { DesignMeter } from './design-meter';

/** Sends each urgent mail to every design in one request, so that none gets a head start. */
export class UrgentSender {
  private nextSequence = 0;

  constructor(
    private readonly producer: Producer,
    private readonly clientId: string,
    private readonly meters: DesignMeter[],
    private readonly currentPeriod: (meter: DesignMeter) => PeriodLatency | null,
  ) {}

  async send(createdAtMs: number, { isFollowed = false } = {}): Promise<void> {
    const sequence = this.nextSequence++;
    const value = encodeMail({ clientId: this.clientId, sequence, createdAtMs });
    const copies = this.meters.map((meter) => {
      const entry = meter.urgent.created(sequence, createdAtMs, this.currentPeriod(meter));
      if (isFollowed) meter.followed = entry;
      return { meter, entry, ...meter.urgentRoute };
    });
    const receipts = await this.producer.sendBatch({
      topicMessages: copies.map(({ topic, headers }) => ({
        topic,
        messages: [{ value, headers }],
      })),
    });
    for (const { topicName, partition, baseOffset } of receipts) {
      const copy = copies.find(({ topic }) => topic === topicName);
      copy?.meter.urgent.stored(copy.entry, { partition, offset: Number(baseOffset) });
    }
  }
}

import type { EachMessageHandler, EachMessagePayload } from 'kafkajs';
import { decodeMail } from '../../workload/mail';
import type { PacedProvider } from '../../workload/paced-provider';
import type { DesignMeter } from './design-meter';

export function createHandler(provider: PacedProvider, meter: DesignMeter): EachMessageHandler {
  async function handle(record: EachMessagePayload): Promise<void> {
    const mail = decodeMail(record.message.value);
    if (meter.isCancelled(mail)) return meter.record(mail, 'discarded', record);
    await provider.send(mail);
    meter.record(mail, 'sent', record);
  }

  return async (record) => {
    try {
      await handle(record);
    } finally {
      meter.lane(record.topic).recordRead(record.partition, Number(record.message.offset));
    }
  };
}

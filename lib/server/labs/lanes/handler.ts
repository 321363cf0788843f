import type { EachMessageHandler } from 'kafkajs';
import { decodeMail } from '../../workload/mail';
import type { PacedProvider } from '../../workload/paced-provider';
import type { DesignMeter } from './design-meter';

export function createHandler(provider: PacedProvider, meter: DesignMeter): EachMessageHandler {
  return async (record) => {
    try {
      const mail = decodeMail(record.message.value);
      if (meter.isCancelled(mail)) return meter.record(mail, 'discarded', record);
      // Most sends take no time of their own, and a class makes 100,000 a second.
      const sending = provider.send(mail);
      if (sending) await sending;
      meter.record(mail, 'sent', record);
    } finally {
      meter.lane(record.topic).recordRead(record.partition, Number(record.message.offset));
    }
  };
}

// A worker such as a reader might write. It imports nothing of the course's, and has three faults.
import { setTimeout as delay } from 'node:timers/promises';
import kafkajs from 'kafkajs';

const [broker, topic, groupId, providerUrl] = process.argv.slice(2);
const kafka = new kafkajs.Kafka({ brokers: [broker], logLevel: kafkajs.logLevel.NOTHING });
const consumer = kafka.consumer({ groupId, maxWaitTimeInMs: 50 });

await consumer.connect();
await consumer.subscribe({ topic, fromBeginning: true });
await consumer.run({
  eachMessage: async ({ message: { offset, value } }) => {
    await delay(10);
    const calls = { 7: 2, 12: 0, 40: 0 }[offset] ?? 1;
    for (let call = 0; call < calls; call += 1)
      await fetch(providerUrl, { method: 'POST', body: value });
    if (offset === '42') void consumer.disconnect();
  },
});

import kafkajs, { type KafkaMessage } from 'kafkajs';

interface Mail {
  id: string;
  kind: 'urgent' | 'bulk';
  to: string;
}

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Start this worker with kafka-lanes check.`);
  return value;
}

const kafka = new kafkajs.Kafka({
  clientId: setting('WORKER_ID'),
  brokers: setting('KAFKA_BROKERS').split(','),
  logLevel: kafkajs.logLevel.WARN,
});

// #region survive-a-crash
/** Resolves with the provider's status. */
async function post(mail: Mail): Promise<number> {
  const response = await fetch(setting('PROVIDER_URL'), {
    method: 'POST',
    // A crash before the commit means a second call. The key tells the provider that it is one.
    headers: { 'Content-Type': 'application/json', 'Idempotency-Key': mail.id },
    body: JSON.stringify(mail),
  });
  await response.text();
  return response.status;
}
// #endregion

async function handle(message: KafkaMessage): Promise<void> {
  const mail = JSON.parse(String(message.value)) as Mail;
  const status = await post(mail);
  if (status !== 200) throw new Error(`The provider answered ${status} for ${mail.id}.`);
}

async function consume(name: string, topics: string[]): Promise<void> {
  const consumer = kafka.consumer({ groupId: `${setting('GROUP_PREFIX')}-${name}` });
  await consumer.connect();
  await consumer.subscribe({ topics, fromBeginning: true });
  // KafkaJS commits an offset only after its handler has resolved, so a crash loses nothing.
  await consumer.run({ eachMessage: ({ message }) => handle(message) });
}

// Each lane has its own consumer and its own group, so neither waits for the other.
await Promise.all([
  consume('urgent', [setting('URGENT_TOPIC')]),
  consume('bulk', [setting('BULK_TOPIC')]),
]);

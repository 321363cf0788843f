import { ATTEMPTS, COMMIT_INTERVAL_MS } from './advice';
import { isKeyed, type Demand } from './demand';
import { deadLetterTopic, topicOf, type Names } from './names';
import { lanesOf, type Plan } from './plan';

/** Topic names have been checked, and hold nothing that a shell acts on. */
export function createTopicCommands(plan: Plan, names: Names): string {
  const topics = [
    ...lanesOf(plan).map((lane) => [topicOf(lane, names), lane.crew.count] as const),
    [deadLetterTopic(names), 1] as const,
  ];
  return topics
    .map(
      ([
        topic,
        partitions,
      ]) => `kafka-topics.sh --bootstrap-server "\${KAFKA_BROKERS:-localhost:9092}" --create \\
  --topic ${topic} --partitions ${partitions} \\
  --replication-factor "\${REPLICATION_FACTOR:-3}" --config min.insync.replicas=2`,
    )
    .join('\n');
}

/** The reader's words appear only as JSON strings, never in a name or a comment. */
export function starterCode(demand: Demand, plan: Plan, names: Names): string {
  const literal = JSON.stringify;
  const lanes = lanesOf(plan).map((lane) => {
    const gapMs = demand.quotaPerSecond === null ? 0 : Math.ceil(lane.crew.slotMs * 1_000) / 1_000;
    return `  { topic: ${literal(topicOf(lane, names))}, workers: ${lane.crew.count}, gapMs: ${gapMs} },`;
  });
  return `import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import kafkajs from "kafkajs";

const SERVICE = ${literal(names.service)};
const KEY_FIELD = ${literal(isKeyed(demand) ? names.keyField : null)};
const DEAD_LETTERS = ${literal(deadLetterTopic(names))};
const TOPICS = {
  urgent: ${literal(topicOf(plan.urgent, names))},
  bulk: ${literal(topicOf(plan.bulk, names))},
};
// gapMs is the least time between two calls by one worker. It keeps a lane within its quota.
const LANES = [
${lanes.join('\n')}
];
const ATTEMPTS = ${ATTEMPTS};

const brokers = (process.env.KAFKA_BROKERS ?? "localhost:9092").split(",");
const client = () => new kafkajs.Kafka({ brokers });

async function connectProducer() {
  const producer = client().producer({
    allowAutoTopicCreation: false,
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  await producer.connect();
  return producer;
}

/** submit("urgent" or "bulk", mail) queues one mail. Await it where order matters. */
export async function startProducer() {
  const producer = await connectProducer();
  async function submit(kind, mail) {
    if (!Object.hasOwn(TOPICS, kind)) throw new Error("The kind must be urgent or bulk.");
    if (KEY_FIELD !== null && mail[KEY_FIELD] == null) throw new Error("No " + KEY_FIELD);
    const key = KEY_FIELD === null ? null : String(mail[KEY_FIELD]);
    const message = { key, value: JSON.stringify(mail), headers: { id: randomUUID() } };
    await producer.send({ topic: TOPICS[kind], messages: [message] });
  }
  return { submit, stop: () => producer.disconnect() };
}

async function startWorker({ topic, gapMs }, send, deadLetters) {
  let nextCallAt = 0;
  async function eachMessage({ partition, message, heartbeat }) {
    const { key, value, headers, offset } = message;
    const id = String(headers?.id ?? [topic, partition, offset].join("/"));
    for (let attempt = 1; ; attempt += 1) {
      while (performance.now() < nextCallAt) {
        await delay(Math.min(1000, nextCallAt - performance.now()));
        await heartbeat();
      }
      // Counting from the last turn makes up for a late timer.
      nextCallAt = Math.max(nextCallAt, performance.now() - 5) + gapMs;
      try {
        return await send(JSON.parse(String(value)), { idempotencyKey: id });
      } catch (error) {
        if (attempt === ATTEMPTS) {
          const why = { ...headers, id, topic, service: SERVICE, reason: String(error) };
          // Awaited, so that the offset is committed only once the mail is safely parked.
          await deadLetters.send({ topic: DEAD_LETTERS, messages: [{ key, value, headers: why }] });
          return;
        }
        nextCallAt = Math.max(nextCallAt, performance.now() + 100 * attempt);
      }
    }
  }

  const consumer = client().consumer({
    groupId: topic + ".workers",
    allowAutoTopicCreation: false,
    sessionTimeout: ${Math.max(30_000, Math.ceil(demand.handlerMs * 3))},
  });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({ eachMessage, autoCommitInterval: ${COMMIT_INTERVAL_MS} });
  return consumer;
}

/**
 * Runs every worker in this process. send(mail, { idempotencyKey }) calls your provider: give it
 * a timeout, and let it throw on failure. Across several processes, divide each lane's workers.
 */
export async function startWorkers(send) {
  const deadLetters = await connectProducer();
  const consumers = [];
  for (const lane of LANES) {
    const starting = Array.from({ length: lane.workers }, () => startWorker(lane, send, deadLetters));
    consumers.push(...(await Promise.all(starting)));
  }
  async function stop() {
    await Promise.all(consumers.map((consumer) => consumer.disconnect()));
    await deadLetters.disconnect();
  }
  return { stop };
}`;
}

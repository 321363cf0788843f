import { ATTEMPTS, COMMIT_INTERVAL_MS } from './advice';
import { isKeyed, type Demand } from './demand';
import { deadLetterTopic, topicOf, type Names } from './names';
import { lanesOf, type Plan } from './plan';

const PARKED_RETENTION_MS = 30 * 86_400_000;

/** Topic names have been checked, and hold nothing that a shell acts on. */
export function createTopicCommands(plan: Plan, names: Names): string {
  const create = (topic: string, partitions: number): string =>
    [
      'kafka-topics.sh --bootstrap-server "${KAFKA_BROKERS:-localhost:9092}" --create',
      `--topic ${topic} --partitions ${partitions}`,
      '--replication-factor "${REPLICATION_FACTOR:-3}" --config min.insync.replicas=2',
    ].join(' \\\n  ');
  return [
    ...lanesOf(plan).map((lane) => create(topicOf(lane, names), lane.workers.count)),
    `${create(deadLetterTopic(names), 1)} \\\n  --config retention.ms=${PARKED_RETENTION_MS}`,
  ].join('\n');
}

/** The reader's words appear only as JSON strings, never in a name or a comment. */
export function starterCode(demand: Demand, plan: Plan, names: Names): string {
  const literal = JSON.stringify;
  const lanes = lanesOf(plan).map((lane) => {
    const gapMs =
      demand.quotaPerSecond === null ? 0 : Math.ceil(lane.workers.slotMs * 1_000) / 1_000;
    const topic = topicOf(lane, names);
    return `  {
    topic: ${literal(topic)},
    groupId: ${literal(`${topic}.workers`)},
    workers: ${lane.workers.count},
    gapMs: ${gapMs},
  },`;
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
// A new group starts at the oldest record, so for a topic in use, keep its existing groupId.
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

/**
 * submit("urgent" or "bulk", mail, id) queues one mail. Await it where order matters, and pass the
 * same id if you retry it. Use one producer for campaigns and another for urgent mail.
 */
export async function startProducer() {
  const producer = await connectProducer();
  async function submit(kind, mail, id = randomUUID()) {
    if (!Object.hasOwn(TOPICS, kind)) throw new Error("The kind must be urgent or bulk.");
    if (KEY_FIELD !== null && mail[KEY_FIELD] == null) throw new Error("No " + KEY_FIELD);
    const key = KEY_FIELD === null ? null : String(mail[KEY_FIELD]);
    const message = { key, value: JSON.stringify(mail), headers: { id: String(id) } };
    await producer.send({ topic: TOPICS[kind], messages: [message] });
  }
  return { submit, stop: () => producer.disconnect() };
}

async function startWorker({ topic, groupId, gapMs }, { send, onFatal, deadLetters, signal }) {
  let nextCallAt = 0;

  async function sendWithRetries(mail, idempotencyKey, heartbeat) {
    for (let attempt = 1; ; attempt += 1) {
      while (performance.now() < nextCallAt) {
        await delay(Math.min(1000, nextCallAt - performance.now()), undefined, { signal });
        await heartbeat();
      }
      // Counting from the last turn makes up for a late timer.
      nextCallAt = Math.max(nextCallAt, performance.now() - 5) + gapMs;
      try {
        await send(mail, { idempotencyKey });
        return null;
      } catch (error) {
        if (error?.permanent || attempt === ATTEMPTS) return String(error);
        // About two minutes in all, so that a short outage parks nothing.
        nextCallAt = Math.max(nextCallAt, performance.now() + 125 * 2 ** attempt);
      }
    }
  }

  async function eachMessage({ partition, message, heartbeat }) {
    const { key, value, headers, offset } = message;
    const id = String(headers?.id ?? [topic, partition, offset].join("/"));
    let mail;
    let reason = null;
    try {
      mail = JSON.parse(String(value));
    } catch (error) {
      reason = String(error);
    }
    reason ??= await sendWithRetries(mail, id, heartbeat);
    if (reason === null) return;
    // Awaited, so that the offset is committed only once the mail is safely parked.
    const parked = { key, value, headers: { id, topic, service: SERVICE, reason } };
    await deadLetters.send({ topic: DEAD_LETTERS, messages: [parked] });
  }

  const consumer = client().consumer({
    groupId,
    allowAutoTopicCreation: false,
    sessionTimeout: ${Math.max(30_000, Math.ceil(demand.handlerMs * 3))},
    rebalanceTimeout: ${Math.max(60_000, Math.ceil(demand.handlerMs * 3))},
  });
  // Without this, a consumer can stop for good in a process that looks healthy.
  consumer.on(consumer.events.CRASH, ({ payload }) => {
    if (!payload.restart && !signal.aborted) onFatal(payload.error);
  });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({ eachMessage, autoCommitInterval: ${COMMIT_INTERVAL_MS} });
  return consumer;
}

function exit(error) {
  console.error(error);
  process.exit(1);
}

/**
 * Runs every worker in this process; across several, divide each lane's workers.
 * send(mail, { idempotencyKey }) calls your provider. Give it a timeout, let it throw on failure,
 * and set error.permanent where a retry cannot help.
 * Call stop() on SIGTERM: a worker that just vanishes holds its partition until its session ends.
 */
export async function startWorkers(send, onFatal = exit) {
  const stopping = new AbortController();
  const deadLetters = await connectProducer();
  const shared = { send, onFatal, deadLetters, signal: stopping.signal };
  const consumers = [];
  for (const lane of LANES) {
    const starting = Array.from({ length: lane.workers }, () => startWorker(lane, shared));
    consumers.push(...(await Promise.all(starting)));
  }
  async function stop() {
    const leaving = consumers.map((consumer) => consumer.disconnect());
    stopping.abort();
    await Promise.all(leaving);
    await deadLetters.disconnect();
  }
  return { stop };
}`;
}

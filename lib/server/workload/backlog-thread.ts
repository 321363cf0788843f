import { getPriority, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../errors';
import { createProducer } from '../kafka/clients';
import type { BacklogJob, FromBacklogThread, ToBacklogThread } from './backlog-job';
import { encodeMail } from './encode-mail';

/** One send of 50,000 blocks for seconds and is then refused as too large. */
const CHUNK_RECORDS = 500;

// On Linux this is for the calling thread alone, so that workers and the broker come before a fill.
if (process.platform === 'linux') setPriority(Math.min(19, getPriority() + 10));

let isCancelled = false;

function tell(message: FromBacklogThread): void {
  parentPort?.postMessage(message);
}

async function write(job: BacklogJob): Promise<void> {
  const { connection, routes, count, clientId, campaign, createdAtMs } = job;
  // A producer that has used a topic breaks when that topic is deleted, so each job has its own.
  const producer = createProducer(connection);
  try {
    await producer.connect();
    for (let written = 0; written < count && !isCancelled;) {
      const values = Array.from({ length: Math.min(CHUNK_RECORDS, count - written) }, (_, index) =>
        encodeMail({ clientId, campaign, createdAtMs, sequence: written + index }),
      );
      await producer.sendBatch({
        topicMessages: routes.map(({ topic, headers }) => ({
          topic,
          messages: values.map((value) => ({ value, headers })),
        })),
      });
      written += values.length;
      tell({ written });
    }
  } finally {
    await producer.disconnect();
  }
}

parentPort?.on('message', (message: ToBacklogThread) => {
  isCancelled = 'cancel' in message;
  if ('job' in message) {
    write(message.job).then(
      () => tell({ finished: true }),
      (error: unknown) => tell({ error: messageOf(error) }),
    );
  }
});

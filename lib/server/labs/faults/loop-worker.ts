import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Stage } from '../../../lab/faults/state';
import { byKind, KINDS, type ByKind } from '../../../lab/kind';
import { read, type Delivery, type Lane } from '../../../lab/lane';
import type { Connection } from '../../kafka/clients';
import { Member } from '../../kafka/member';
import type { Receipt } from '../../mail/ledger';
import { decodeMail, ForeignRecord } from '../../mail/mail';
import { Pacer } from '../../mail/pacer';
import { Provider } from '../../mail/provider';
import { ServerDelay } from '../../meter/server-delay';
import { LANE_PACES } from './fault';
import { renderNewsletter } from './render';

// This thread runs both lanes of one run, on an event loop that no other run shares.

export interface LoopJob {
  connection: Connection;
  lanes: ByKind<Lane>;
}

export type FromLoopThread = Receipt | { loopDelayMs: number };

const REPORT_EVERY_MS = 1_000;

function crash(error: unknown): void {
  if (!(error instanceof ForeignRecord)) throw error;
}

const { connection, lanes } = workerData as LoopJob;
const tell = (message: FromLoopThread | 'ready'): void => parentPort?.postMessage(message);
const provider = new Provider((receipt) => tell(receipt));
const renderThread = new Worker(new URL('./render-worker.js', import.meta.url));
const members = byKind((kind) => new Member(connection, { groupId: lanes[kind].groupId }, crash));
let stage: Stage = 'healthy';

async function prepareNewsletter(): Promise<void> {
  // #region render
  if (stage === 'broken') {
    renderNewsletter();
  } else if (stage === 'fixed') {
    renderThread.postMessage('render');
    await once(renderThread, 'message');
  }
  // #endregion
}

parentPort?.on('message', (message: Stage | 'stop') => {
  if (message !== 'stop') stage = message;
  else
    void Promise.allSettled(KINDS.map((kind) => members[kind].stop())).then(() => process.exit());
});

const loopDelay = new ServerDelay(REPORT_EVERY_MS);
setInterval(() => tell({ loopDelayMs: loopDelay.worstMs }), REPORT_EVERY_MS);

for (const kind of KINDS) {
  const { consumer } = members[kind];
  const pacer = new Pacer();
  const send = async ({ message }: Delivery): Promise<void> => {
    const mail = decodeMail(message.value);
    if (kind === 'bulk') await prepareNewsletter();
    // A timer that a render made late is the very fault on show, so it is not made up for.
    if (stage === 'broken') pacer.rest();
    await pacer.take(LANE_PACES[kind], mail.createdAtMs);
    await provider.take(mail);
  };
  await consumer.connect();
  await read(consumer, [lanes[kind].topic], { send, onFailure: crash });
}
tell('ready');

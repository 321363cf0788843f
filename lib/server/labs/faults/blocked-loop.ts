import { Worker } from 'node:worker_threads';
import { byKind, KINDS } from '../../../lab/kind';
import { LANE_PER_SECOND, type FaultRig, type RunningFault } from './fault';
import type { FromLoopThread, LoopJob, ToLoopThread } from './loop-messages';

/** The bulk handler blocks the event loop of both lanes, which is a thread of this run's own. */
export async function startBlockedLoop({ scope, lanes, outbox }: FaultRig): Promise<RunningFault> {
  for (const kind of KINDS) scope.adoptGroup(lanes[kind].groupId);
  const workerData: LoopJob = {
    connection: scope.target.connection,
    lanes: byKind((kind) => ({ ...lanes[kind], perSecond: LANE_PER_SECOND[kind] })),
  };
  const { thread, tell, ended } = await scope.own(() => {
    const thread = new Worker(new URL('./loop-thread.js', import.meta.url), { workerData });
    const tell = (message: ToLoopThread): void => thread.postMessage(message);
    const ended = new Promise<Error>((resolve) => {
      thread.once('error', resolve).once('exit', () => resolve(new Error('The workers stopped.')));
    });
    return Promise.resolve({ thread, tell, ended, close: () => (tell({ stop: true }), ended) });
  });
  scope.background(async () => Promise.reject(await ended));

  let loopDelayMs: number | undefined;
  await new Promise<void>((onReady, onFailure) => {
    void ended.then(onFailure);
    thread.on('message', (message: FromLoopThread) => {
      if ('sent' in message) outbox.recordSent(message.sent);
      else if ('ready' in message) onReady();
      else loopDelayMs = Math.round(message.loopDelayMs);
    });
  });
  return { onStage: (stage) => tell({ stage }), detail: () => ({ loopDelayMs }) };
}

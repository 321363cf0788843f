import type { Stage } from '../../../lab/faults/state';
import { KINDS } from '../../../lab/kind';
import { hostOnThread } from '../../mail/hosts';
import type { FaultContext, RunningFault } from './fault';
import type { FromLoopThread, LoopJob } from './loop-worker';

/** The bulk handler blocks the event loop of both lanes, which is a thread of this run's own. */
export async function startBlockedLoop(context: FaultContext): Promise<RunningFault> {
  const { scope, lanes, running } = context;
  for (const kind of KINDS) scope.adoptGroup(lanes[kind].groupId);
  const job: LoopJob = { connection: scope.target.connection, lanes };
  let loopDelayMs: number | undefined;
  const onStage = await hostOnThread<Stage, FromLoopThread>(scope, 'loop', job, (message) => {
    if ('loopDelayMs' in message) ({ loopDelayMs } = message);
    else running.ledger.record(message);
  });
  return { onStage, detail: () => ({ loopDelayMs }) };
}

import pLimit from 'p-limit';
import { BULK_CAP_PER_SECOND, CONNECTIONS, QUOTA_PER_SECOND } from '../../../lab/faults/state';
import type { Kind } from '../../../lab/kind';
import { flatOut } from '../../../lab/pace';
import { Pacer } from '../../mail/pacer';
import { nowMs } from '../../meter/clock';
import type { FaultContext, RunningFault } from './fault';

/** Longer than the wait at the provider, so that each reset is alone in its lane. */
const PROBE_GAP_MS = 2_500;
/** A worker's own 10 ms for a mail count towards the gap that the cap asks for. */
const BULK_CAP = { handlerMs: 0, slotMs: 1_000 / BULK_CAP_PER_SECOND };

/** Both lanes call one provider, which serves its quota first come, first served. */
export async function startSharedQuota(context: FaultContext): Promise<RunningFault> {
  const [quota, bulkCap] = [new Pacer(), new Pacer()];
  const connections = pLimit(CONNECTIONS);
  const calls = new Map<() => void, Kind>();

  async function queueAtProvider(kind: Kind, callProvider: () => void): Promise<void> {
    calls.set(callProvider, kind);
    if (context.stage() !== 'healthy') await quota.take(flatOut(1_000 / QUOTA_PER_SECOND), nowMs());
    calls.delete(callProvider);
    callProvider();
  }

  async function sendBulk(callProvider: () => void): Promise<void> {
    if (context.stage() === 'fixed') await bulkCap.take(BULK_CAP, 0);
    // The worker moves on as soon as one of the 40 connections has taken the mail.
    await new Promise<void>((onTaken) => {
      void connections(() => (onTaken(), queueAtProvider('bulk', callProvider)));
    });
  }

  await context.startWorker('urgent', { beforeProvider: queueAtProvider.bind(null, 'urgent') });
  await context.startWorker('bulk', { beforeProvider: sendBulk });
  return { probeGapMs: PROBE_GAP_MS, detail: () => ({ providerQueue: [...calls.values()] }) };
}

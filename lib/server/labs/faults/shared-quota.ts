import pLimit from 'p-limit';
import { BULK_CAP_PER_SECOND, CONNECTIONS, QUOTA_PER_SECOND } from '../../../lab/faults/state';
import type { Kind } from '../../../lab/kind';
import { startLane, type Delivery } from '../../../lab/lane';
import { flatOut } from '../../../lab/pace';
import { Pacer } from '../../mail/pacer';
import { nowMs } from '../../meter/clock';
import { LANE_PACES, type FaultContext, type RunningFault } from './fault';

/** Longer than the wait at the provider, so that each reset is alone in its lane. */
const PROBE_GAP_MS = 2_500;
const BULK_CAP = { handlerMs: 0, slotMs: 1_000 / BULK_CAP_PER_SECOND };

/** Both lanes call one provider, which serves its quota first come, first served. */
export async function startSharedQuota(context: FaultContext): Promise<RunningFault> {
  const { running, lanes, stage } = context;
  const [quota, bulkCap] = [new Pacer(), new Pacer()];
  const connections = pLimit(CONNECTIONS);
  const queuedKinds = new Map<object, Kind>();

  running.provider.apply(async (call) => {
    queuedKinds.set(call, running.ledger.waiting.get(call.sequence)?.kind ?? 'bulk');
    if (stage() !== 'healthy') await quota.take(flatOut(1_000 / QUOTA_PER_SECOND), nowMs());
    queuedKinds.delete(call);
    return undefined;
  });

  const worker = running.workerWith({ pace: LANE_PACES.bulk, isIdleOnPurpose: true });
  async function send(record: Delivery): Promise<void> {
    if (stage() === 'healthy') return worker.send(record);
    if (stage() === 'fixed') await bulkCap.take(BULK_CAP, 0);
    // The worker moves on as soon as one of the 40 connections has taken the mail.
    await new Promise<void>((onTaken) => {
      void connections(() => (onTaken(), worker.send(record).catch(worker.onFailure)));
    });
  }

  await context.startWorker('urgent');
  await startLane(lanes.bulk, [{ ...worker, send }]);
  return { probeGapMs: PROBE_GAP_MS, detail: () => ({ providerQueue: [...queuedKinds.values()] }) };
}

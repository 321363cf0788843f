import pLimit from 'p-limit';
import { BULK_CAP_PER_SECOND, CONNECTIONS, QUOTA_PER_SECOND } from '../../../lab/faults/state';
import type { Kind } from '../../../lab/kind';
import { nowMs } from '../../workload/clock';
import type { Mail } from '../../workload/mail';
import { PacedProvider } from '../../workload/paced-provider';
import { startLaneWorker, type FaultRig, type RunningFault } from './fault';

/** Longer than the wait at the provider, so that each reset is alone in its lane. */
const PROBE_GAP_MS = 2_500;

/** Both lanes call one provider, which serves its quota first come, first served. */
export async function startSharedQuota(rig: FaultRig): Promise<RunningFault> {
  const quota = new PacedProvider(QUOTA_PER_SECOND);
  const bulkCap = new PacedProvider(BULK_CAP_PER_SECOND);
  const connections = pLimit(CONNECTIONS);
  const calls = new Map<Mail, Kind>();

  async function callProvider(mail: Mail, kind: Kind): Promise<void> {
    calls.set(mail, kind);
    if (rig.stage() !== 'healthy') await quota.send({ createdAtMs: nowMs() });
    calls.delete(mail);
    rig.outbox.recordSent(mail.sequence);
  }

  async function sendBulk(mail: Mail): Promise<void> {
    if (rig.stage() === 'fixed') await bulkCap.send(mail);
    // Moves on as soon as one of the 40 connections has taken the mail.
    await new Promise<void>((onTaken) => {
      void connections(() => (onTaken(), callProvider(mail, 'bulk')));
    });
  }

  await startLaneWorker(rig, 'urgent', (mail) => callProvider(mail, 'urgent'));
  await startLaneWorker(rig, 'bulk', sendBulk);
  return { probeGapMs: PROBE_GAP_MS, detail: () => ({ providerQueue: [...calls.values()] }) };
}

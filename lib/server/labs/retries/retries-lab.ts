import {
  BACKOFF_MS,
  FIRST_TROUBLED,
  GAP_MS,
  OUTAGE_MS,
  REFUSALS,
  RESETS,
  RETRY_POLICIES,
  type RetryingLane,
} from '../../../lab/retries/state';
import { startEngine } from '../../mail/engine';
import { failFor, LATER, onlyFor, outage } from '../../mail/policies';
import type { ProviderCall } from '../../mail/provider';
import { OrderReading } from '../../mail/readings';
import { lateAmong, Round } from '../../mail/round';
import { nowMs } from '../../meter/clock';
import { since } from '../../meter/fairness';
import type { LabContext, LiveLab } from '../lab';
import { retryingDesign } from './retrying-design';

const FAILING_RECIPIENT = `reader-${FIRST_TROUBLED}`;

/** The same resets and the same refusals, retried in place and through a retry topic. */
export async function startRetriesLab(context: LabContext<'retries'>): Promise<LiveLab<'retries'>> {
  const { scope, report } = context;
  const isOutage = context.settings.trouble === 'outage';
  const round = new Round(context);
  const producer = await scope.producer();

  const compared = RETRY_POLICIES.map((policy) => {
    const refusals: { sequence: number; atMs: number }[] = [];
    const onRefused = (sequence: number): unknown =>
      refusals.push({ sequence, atMs: round.elapsedMs() });
    const design = retryingDesign(policy, context, producer, onRefused);
    const entries = design.ledger.keepEntries();
    design.provider.apply(
      isOutage
        ? onlyFor<ProviderCall>(({ sequence }) => sequence >= FIRST_TROUBLED, outage(OUTAGE_MS))
        : failFor(({ sequence }) => entries[sequence]?.user === FAILING_RECIPIENT, LATER, REFUSALS),
    );
    return { policy, design, entries, refusals, order: new OrderReading(design.ledger) };
  });
  const designs = compared.map(({ design }) => design);
  const { traffic, offsets } = await startEngine(context, designs);

  function sendTo(user: string, createdAtMs?: number): void {
    traffic.send({ kind: 'urgent', user, createdAtMs });
  }

  /** The recipient asks again as their mailbox recovers. */
  async function askAgain(): Promise<void> {
    await round.until(() => compared.every(({ refusals }) => refusals.length === REFUSALS));
    sendTo(FAILING_RECIPIENT);
  }

  function sampleLane(own: (typeof compared)[number]): RetryingLane {
    return {
      policy: own.policy,
      offsets: own.design.lanes.map((lane) => offsets.of(lane)),
      mails: own.entries.map((entry) => ({
        ...round.timesOf(entry),
        isForFailingRecipient: !isOutage && entry.user === FAILING_RECIPIENT,
        refusedAtMs: own.refusals.flatMap(({ sequence, atMs }) =>
          sequence === entry.sequence ? atMs : [],
        ),
      })),
      overtook: own.order.overtook.ownKind,
    };
  }

  function conclude(): void {
    const span = since(nowMs() - round.elapsedMs());
    for (const { policy, entries, refusals, order } of compared) {
      // A worker that stood still would otherwise have made a call in each of its turns.
      const turnMs = policy === 'in-place' ? BACKOFF_MS : GAP_MS;
      const value = refusals.length;
      if (isOutage)
        report.measured(`${policy}.refused-calls`, {
          value,
          recount: (lostMsIn) => value + Math.ceil(lostMsIn(span) / turnMs),
        });
      else
        report.measured(
          `${policy}.others-late`,
          lateAmong(entries.filter(({ user }) => user !== FAILING_RECIPIENT)),
        );
      if (order.overtook.ownKind > 0) report.taskDone('overtaken');
    }
  }

  return round.play({
    async script() {
      await Promise.all([
        round.arrivals(RESETS, GAP_MS, (atMs, index) => sendTo(`reader-${index}`, atMs)),
        !isOutage && askAgain(),
      ]);
      await round.until(() => designs.every(({ ledger }) => ledger.waiting.size === 0));
    },
    sample: () => ({ lanes: compared.map(sampleLane) }),
    conclude,
  });
}

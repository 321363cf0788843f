import {
  countOthersLate,
  countRefusals,
  FIRST_TROUBLED,
  GAP_MS,
  OUTAGE_MS,
  REFUSALS,
  RESETS,
  RETRY_POLICIES,
  type RetriesState,
  type RetryingLane,
} from '../../../lab/retries/state';
import { startEngine } from '../../mail/engine';
import { failFor, LATER, onlyFor, outage } from '../../mail/policies';
import type { ProviderCall } from '../../mail/provider';
import { OrderReading } from '../../mail/readings';
import { Round } from '../../mail/round';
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
    const design = retryingDesign(policy, { context, round, producer, onRefused });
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

  function conclude({ lanes, atMs }: RetriesState): void {
    const disturbance = round.judgeStalls();
    for (const lane of lanes) {
      const value = isOutage ? countRefusals(lane) : countOthersLate(lane, atMs);
      const name = `${lane.policy}.${isOutage ? 'refused-calls' : 'others-late'}`;
      report.measured(name, { value, disturbance });
      if (lane.overtook > 0) report.taskDone('overtaken');
      if (!disturbance && value > 0) report.taskDone(isOutage ? 'outlasted' : 'blocked');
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

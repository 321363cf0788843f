import type { CommitPolicy, PolicyState, MailFault } from '../../../lab/commits/state';
import { ProcessHost } from '../../mail/hosts';
import type { MailEntry } from '../../mail/ledger';
import { decodeMail } from '../../mail/mail';
import { failFor, LATER, onlyFor, RESET, slowBy } from '../../mail/policies';
import type { Policy } from '../../mail/provider';
import { serveProvider } from '../../mail/provider-server';
import { inOneTopic, type RunningDesign } from '../../mail/running-design';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { RunContext } from '../../meter/run-context';
import type { WorkerJob, WorkerStatus } from './commit-worker';
import { keyOf } from './dead-letters';
import { fateOf } from './fate';

/** The provider takes this long over a call, which is slow enough to watch. */
const CALL_MS = 150;

/** One policy's lane, worker and provider. The ledger is outside the worker, so it survives a crash. */
export class ComparedPolicy {
  readonly design: RunningDesign;
  readonly entriesBySequence: readonly MailEntry[];
  host: ProcessHost<WorkerStatus> | undefined;
  private readonly crashedOn = new Set<number>();
  private committedOffset = 0;

  constructor(
    readonly policy: CommitPolicy,
    private readonly faultsBySequence: MailFault[],
    isProviderFailing: () => boolean,
    private readonly context: RunContext,
  ) {
    this.design = inOneTopic(context, `${policy}.email`, { partitions: 1, keyOf });
    this.entriesBySequence = this.design.ledger.keepEntries();
    const { provider } = this.design;
    provider.apply(slowBy(CALL_MS));
    provider.apply(this.crashAt('crash-before-send'));
    provider.apply(failFor(isProviderFailing, LATER));
    provider.apply(this.crashAt('crash-after-send'));
  }

  async start(deadLetterTopic: string): Promise<void> {
    const { policy, context, design } = this;
    const { scope } = context;
    const { connection } = scope.target;
    const providerUrl = await serveProvider(scope, ({ body, idempotencyKey }) =>
      design.provider.take({ sequence: decodeMail(body).sequence, idempotencyKey }),
    );
    const job: WorkerJob = { ...design.lane, connection, policy, deadLetterTopic, providerUrl };
    scope.adoptGroup(design.lane.groupId);
    this.host = new ProcessHost(scope, 'commit', job);
  }

  sample(watch: OffsetWatch, isParked: (mail: number) => boolean | null): PolicyState {
    const { policy, host } = this;
    const { lane, ledger } = this.design;
    const offsets = watch.of(lane);
    this.committedOffset = offsets.partitions?.[0]?.committedOffset ?? this.committedOffset;
    return {
      policy,
      offsets,
      fates: this.entriesBySequence.map(({ sequence, waitMs, position }) =>
        fateOf({
          sendCount: waitMs === null ? 0 : 1 + (ledger.repeats.get(sequence) ?? 0),
          isParked: isParked(sequence),
          offset: position?.offset,
          committedOffset: this.committedOffset,
          offsetInHand: host?.status?.offsetInHand ?? null,
        }),
      ),
      pid: host?.status?.pid ?? null,
      killedPids: host?.killedPids ?? [],
      repeatsDropped: this.design.knownKeyCount,
    };
  }

  /** The worker dies before it can hear the answer. That happens once for a mail. */
  private crashAt(point: MailFault): Policy {
    return onlyFor(
      ({ sequence }) => this.faultsBySequence[sequence] === point && !this.crashedOn.has(sequence),
      ({ sequence }, accept) => {
        if (point === 'crash-after-send') accept();
        this.crashedOn.add(sequence);
        this.host?.kill();
        return RESET;
      },
    );
  }
}

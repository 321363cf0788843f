import { setTimeout as delay } from 'node:timers/promises';
import type { CommitPolicy, PolicyState, MailFault } from '../../../lab/commits/state';
import { ProcessHost } from '../../mail/hosts';
import type { MailEntry } from '../../mail/ledger';
import { Provider, type ProviderCall } from '../../mail/provider';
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
  /** By mail. */
  readonly entries: readonly MailEntry[];
  readonly provider = new Provider((receipt) => this.design.ledger.record(receipt));
  host: ProcessHost<WorkerStatus> | undefined;
  private readonly crashedOn = new Set<number>();
  private committedOffset = 0;

  /** @param troubles by mail */
  constructor(
    readonly policy: CommitPolicy,
    private readonly troubles: MailFault[],
    private readonly context: RunContext,
  ) {
    this.design = inOneTopic(context, `${policy}.email`, { partitions: 1, keyOf });
    this.entries = this.design.ledger.keepEntries();
  }

  async start(deadLetterTopic: string): Promise<void> {
    const { policy, context, design } = this;
    const { scope } = context;
    const { connection } = scope.target;
    const providerUrl = await serveProvider(scope, (call) => this.take(call));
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
      fates: this.entries.map(({ sequence, waitMs, position }) =>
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
      repeatsDropped: this.provider.repeatsDropped,
    };
  }

  private async take(call: ProviderCall): Promise<'accepted' | 'refused'> {
    await delay(CALL_MS);
    if (this.crashIfDue(call, 'crash-before-send')) return 'refused';
    const answer = this.provider.take(call);
    if (answer === 'accepted') this.crashIfDue(call, 'crash-after-send');
    return answer;
  }

  /** The worker dies before it can hear the answer. That happens once for a mail. */
  private crashIfDue({ sequence }: ProviderCall, point: MailFault): boolean {
    if (this.troubles[sequence] !== point || this.crashedOn.has(sequence)) return false;
    this.crashedOn.add(sequence);
    this.host?.kill();
    return true;
  }
}

import { setTimeout as delay } from 'node:timers/promises';
import type { Policy, PolicyState, Trouble } from '../../../lab/commits/state';
import { laneOf, type Lane } from '../../../lab/lane';
import { ProcessHost } from '../../mail/hosts';
import { Ledger, type MailEntry } from '../../mail/ledger';
import { Provider, type ProviderCall } from '../../mail/provider';
import { serveProvider } from '../../mail/provider-server';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { Scope } from '../../runs/scope';
import type { WorkerJob, WorkerStatus } from './commit-worker';
import { fateOf } from './fate';

/** The provider takes this long over a call, which is slow enough to watch. */
const CALL_MS = 150;

/** One policy's lane, worker process and provider. The provider's books are outside the worker, and so survive a crash. */
export class ComparedPolicy {
  readonly lane: Lane;
  readonly ledger = new Ledger();
  /** By mail. */
  readonly entries: MailEntry[] = [];
  readonly provider = new Provider((receipt) => this.ledger.record(receipt));
  host: ProcessHost<WorkerStatus> | undefined;
  private readonly crashedOn = new Set<number>();
  private committedOffset = 0;

  /** @param troubles by mail */
  constructor(
    readonly policy: Policy,
    private readonly troubles: Trouble[],
    private readonly scope: Scope,
  ) {
    this.lane = laneOf(`${scope.prefix}.${policy}.email`, 1);
  }

  async start(deadLetterTopic: string): Promise<void> {
    const { scope, lane, policy } = this;
    const providerUrl = await serveProvider(scope, (call) => this.take(call));
    const job: WorkerJob = {
      ...lane,
      connection: scope.target.connection,
      policy,
      deadLetterTopic,
      providerUrl,
    };
    scope.adoptGroup(lane.groupId);
    this.host = new ProcessHost(scope, 'commit', job);
  }

  sample(watch: OffsetWatch, isParked: (mail: number) => boolean | null): PolicyState {
    const { policy, ledger, host } = this;
    const offsets = watch.of(this.lane);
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
  private crashIfDue({ sequence }: ProviderCall, point: Trouble): boolean {
    if (this.troubles[sequence] !== point || this.crashedOn.has(sequence)) return false;
    this.crashedOn.add(sequence);
    this.host?.kill();
    return true;
  }
}

import type { Policy, PolicyState } from '../../../lab/commits/state';
import { queueOf, type Queue } from '../../../lab/queue';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { Scope } from '../../runs/scope';
import { fateOf } from './fate';
import { Provider, type Conditions } from './provider';
import { WorkerKeeper } from './worker-keeper';

/** One policy's topic, worker and provider, and the account of its mail that they add up to. */
export class PolicyLedger {
  readonly queue: Queue;
  readonly worker: WorkerKeeper;
  readonly offsetsByMail = new Map<number, number | undefined>();
  private readonly provider: Provider;
  private committedOffset = 0;

  constructor(
    readonly policy: Policy,
    private readonly conditions: Conditions,
    { prefix, target: { connection } }: Scope,
    deadLetterTopic: string,
  ) {
    this.queue = queueOf(`${prefix}.${policy}.email`, 1);
    this.provider = new Provider(conditions);
    this.worker = new WorkerKeeper(
      { ...this.queue, connection, policy, deadLetterTopic },
      this.provider,
    );
  }

  sample(watch: OffsetWatch, isParked: (mail: number) => boolean | null): PolicyState {
    const { policy, provider, worker } = this;
    const offsets = watch.of(this.queue);
    this.committedOffset = offsets.partitions?.[0]?.committedOffset ?? this.committedOffset;
    return {
      policy,
      offsets,
      fates: this.conditions.troubles.map((_, mail) =>
        fateOf({
          sendCount: provider.sendCounts[mail] ?? 0,
          isParked: isParked(mail),
          offset: this.offsetsByMail.get(mail),
          committedOffset: this.committedOffset,
          offsetInHand: worker.offsetInHand,
        }),
      ),
      pid: worker.pid,
      killedPids: worker.killedPids,
      repeatsDropped: provider.repeatsDropped,
    };
  }
}

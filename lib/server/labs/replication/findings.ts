import { isHealthy, type ReplicationState } from '../../../lab/replication/state';
import type { Reporter } from '../lab';

/** Ticks a task when the cluster shows it, and times the pause after a kill of the leader. */
export class Findings {
  /** The last broker seen to lead the `acks-all` topic. */
  private leader: number | null = null;
  /** A killed leader, until the topic has a leader again. */
  private killedLeader: number | null = null;
  /** From the kill of a leader until a write begun after its death is acknowledged. */
  private pause: { fromMs: number; deadAtMs: number; caveat?: string } | null = null;
  private mostBrokersOut = 0;

  constructor(private readonly report: Reporter<'replication'>) {}

  /** Called as a broker that was up is killed. Returns what to call once it is dead. */
  noteKill(broker: number, atMs: number): (deadAtMs: number) => void {
    if (broker !== this.leader) return () => undefined;
    this.killedLeader = broker;
    const pause = (this.pause ??= { fromMs: atMs, deadAtMs: Infinity });
    return (deadAtMs) => (pause.deadAtMs = deadAtMs);
  }

  /** Called for each write to the `acks-all` topic that succeeds. */
  noteAcknowledged(begunAtMs: number, atMs: number): void {
    if (!this.pause || begunAtMs < this.pause.deadAtMs) return;
    const { fromMs, caveat } = this.pause;
    const value = Math.round(atMs - fromMs);
    this.report.measured(
      'pause-after-kill',
      { value, caveat, span: { fromMs, toMs: atMs } },
      { keepsFirst: true },
    );
    this.pause = null;
  }

  review(state: ReplicationState): void {
    const { report } = this;
    const { brokers, topics } = state;
    const [safe, , single] = topics;
    const out = brokers.filter(({ status }) => status !== 'up').map(({ id }) => id);
    this.mostBrokersOut = Math.max(this.mostBrokersOut, out.length);
    if (this.pause && out.length > 1) this.pause.caveat = 'a second broker was down';

    const leader = safe?.replicas?.leader;
    this.leader = leader ?? this.leader;
    if (leader !== undefined && this.killedLeader !== null) {
      if (leader !== this.killedLeader) report.taskDone('failed-over');
      // A reading from just before the kill still names the dead broker.
      if (!out.includes(leader)) this.killedLeader = null;
    }
    if (out.includes(1) && !single?.replicas) report.taskDone('went-dark');
    // With all three brokers out, none is left to refuse.
    const isRefused = safe?.recentWrites.at(-1) === 'refused' || out.length === brokers.length;
    if (this.mostBrokersOut > 1 && isRefused) report.taskDone('refused');
    if (this.mostBrokersOut > 0 && isHealthy(state)) report.taskDone('recovered');
  }
}

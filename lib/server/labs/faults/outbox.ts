import type { Message, Producer } from 'kafkajs';
import { PROBES_SHOWN, type Probe, type Stage } from '../../../lab/faults/state';
import { byKind, KINDS, type ByKind, type Kind } from '../../../lab/kind';
import type { Queue } from '../../../lab/queue';
import { roundMs } from '../../meter/latency';
import { nowMs } from '../../workload/clock';
import { CLIENT_IDS, encodeMail } from '../../workload/encode-mail';

export type TrackedProbe = Omit<Probe, 'waitMs' | 'isSent'> & {
  createdAtMs: number;
  sentAtMs: number | null;
};

interface NewMail {
  kind: Kind;
  lane: Kind;
  createdAtMs: number;
  key?: string;
}

/** Writes a run's mail to its lanes, and knows which of it is still to be sent. */
export class Outbox {
  bulkSent = 0;
  readonly bulkWaiting = byKind(() => 0);
  private nextSequence = 0;
  private readonly onSent = new Map<number, () => void>();
  private readonly probes: TrackedProbe[] = [];
  private unwritten = byKind((): Message[] => []);

  constructor(
    private readonly producer: Producer,
    private readonly lanes: ByKind<Queue>,
    private readonly stage: () => Stage,
  ) {}

  /** Returns the mail's sequence number. It is written by the next `flush`. */
  add({ kind, lane, createdAtMs, key }: NewMail, onSent?: () => void): number {
    const sequence = this.nextSequence++;
    const value = encodeMail({ clientId: CLIENT_IDS[kind], sequence, createdAtMs });
    this.unwritten[lane].push({ key, value });
    if (kind === 'bulk') this.bulkWaiting[lane] += 1;
    this.onSent.set(sequence, () => {
      if (kind === 'bulk') {
        this.bulkWaiting[lane] -= 1;
        this.bulkSent += 1;
      }
      onSent?.();
    });
    return sequence;
  }

  addProbe(mail: Omit<NewMail, 'kind'>, onSent?: () => void): TrackedProbe {
    const sequence = this.add({ ...mail, kind: 'urgent' }, () => {
      probe.sentAtMs = nowMs();
      onSent?.();
    });
    const { createdAtMs } = mail;
    const probe: TrackedProbe = { sequence, stage: this.stage(), createdAtMs, sentAtMs: null };
    if (this.probes.push(probe) > PROBES_SHOWN) this.probes.shift();
    return probe;
  }

  async flush(): Promise<void> {
    const topicMessages = KINDS.map((lane) => ({
      topic: this.lanes[lane].topic,
      messages: this.unwritten[lane],
    })).filter(({ messages }) => messages.length > 0);
    this.unwritten = byKind(() => []);
    if (topicMessages.length > 0) await this.producer.sendBatch({ topicMessages });
  }

  recordSent(sequence: number): void {
    this.onSent.get(sequence)?.();
    this.onSent.delete(sequence);
  }

  recentProbes(): Probe[] {
    return this.probes.map(({ createdAtMs, sentAtMs, ...probe }) => ({
      ...probe,
      waitMs: roundMs((sentAtMs ?? nowMs()) - createdAtMs),
      isSent: sentAtMs !== null,
    }));
  }
}

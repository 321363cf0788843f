import { range } from 'd3-array';
import type { History, Mail } from '../../check/history';
import { KINDS, type ByKind, type Kind } from '../../lab/kind';
import { kafkajs } from '../kafka/patches';
import type { PlacingProducer } from '../kafka/placing-producer';

export const PARTITIONS = [0, 1];

/** A mail gets a new recipient unless one is given. */
export type NewMail = Pick<Mail, 'kind' | 'partition' | 'role' | 'flaw'> & { to?: string };

const SUBJECTS = { urgent: 'Reset your password', bulk: 'This week’s news' };

/** One mail for each partition of both lanes. */
export function oneEach(more?: Partial<NewMail>): NewMail[] {
  return KINDS.flatMap((kind) => PARTITIONS.map((partition) => ({ kind, partition, ...more })));
}

export function spread(kind: Kind, count: number, role?: Mail['role']): NewMail[] {
  return range(count).map((index) => ({ kind, partition: index % PARTITIONS.length, role }));
}

export function valueOf({ id, kind, to, flaw }: Mail): string | null {
  const json = JSON.stringify({ id, kind, to, subject: SUBJECTS[kind] });
  return flaw === 'tombstone' ? null : flaw === 'not-json' ? json.slice(0, 30) : json;
}

export function mailWithId({ mails }: History, id: unknown): Mail | undefined {
  const mail = mails[Number(/^mail-(\d+)$/.exec(String(id))?.[1]) - 1];
  return mail?.id === id ? mail : undefined;
}

/** Writes a check's mail to the lanes, and enters each in the history. */
export class MailWriter {
  private readonly partitioner = kafkajs.Partitioners.DefaultPartitioner();
  private recipientCount = 0;

  constructor(
    private readonly producer: PlacingProducer,
    private readonly topics: ByKind<string>,
    private readonly history: History,
  ) {}

  /** A new address that Kafka's usual hash puts in this partition. */
  recipientIn(partition: number): string {
    const partitionMetadata = PARTITIONS.map((partitionId) => ({ partitionId })) as never;
    for (;;) {
      const key = `reader-${++this.recipientCount}@example.com`;
      const message = { key, value: null };
      if (this.partitioner({ topic: '', partitionMetadata, message }) === partition) return key;
    }
  }

  /** The mails enter the history first, because a call can come before the broker's answer. */
  async write(plans: NewMail[]): Promise<Mail[]> {
    const mails = plans.map((plan) => this.enter(plan));
    const positions = await this.producer.send(
      mails.map((mail) => ({ topic: this.topics[mail.kind], key: mail.to, value: valueOf(mail) })),
    );
    for (const [index, mail] of mails.entries()) {
      mail.offset = positions[index]?.offset ?? Infinity;
      mail.storedAtMs = Math.min(this.history.nowMs, mail.calls[0]?.atMs ?? Infinity);
    }
    return mails;
  }

  private enter(plan: NewMail): Mail {
    const mail: Mail = {
      ...plan,
      id: `mail-${this.history.mails.length + 1}`,
      to: plan.to ?? this.recipientIn(plan.partition),
      offset: Infinity,
      storedAtMs: Infinity,
      calls: [],
      sentAtMs: null,
      parkedAtMs: null,
      requeuedAtMs: null,
      committedAtMs: null,
      isPassedByAnyGroup: false,
    };
    this.history.mails.push(mail);
    return mail;
  }
}

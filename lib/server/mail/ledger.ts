import { sum } from 'd3-array';
import { byKind, type Kind } from '../../lab/kind';
import type { Position } from '../kafka/placing-producer';
import { BACKLOG_RANGE, type Backlog } from './backlog';
import type { Mail } from './mail';

/** Word that a mail has been dealt with. It is plain data, so it can come from any thread or process. */
export interface Receipt {
  sequence: number;
  outcome: 'sent' | 'discarded';
  atMs: number;
}

/** The account of one mail that is no part of a backlog. */
export interface MailEntry extends Mail {
  kind: Kind;
  /** Null until the broker has stored it. */
  position: Position | null;
  /** Null until it is sent. */
  waitMs: number | null;
  onStored?: (position: Position) => void;
  onSent?: (waitMs: number) => void;
}

/** The account of a whole backlog: a bit for each mail, which is set by its first receipt. */
export interface BacklogEntry {
  backlog: Backlog;
  bits: Uint8Array;
  sent: number;
  discarded: number;
  lastReceiptAtMs: number;
}

type SentListener = (receipt: Receipt, origin: MailEntry | Backlog) => void;

/** What was written to one design, and which receipts have come back. It never learns who consumed. */
export class Ledger {
  /** These count a mail once, however many receipts it has. */
  readonly counts = byKind(() => ({ created: 0, stored: 0, sent: 0, discarded: 0 }));
  /** In order of creation. */
  readonly waiting = new Map<number, MailEntry>();
  readonly backlogs: BacklogEntry[] = [];
  /** The receipts after a mail's first, by sequence. */
  readonly repeats = new Map<number, number>();
  /** Records and receipts that are of no mail in this ledger. */
  strays = 0;
  nextSequence = 0;
  private readonly openListeners: ((entry: MailEntry) => void)[] = [];
  private readonly sentListeners: SentListener[] = [];

  get duplicates(): number {
    return sum(this.repeats.values());
  }

  open(mail: Mail, kind: Kind): MailEntry {
    const entry = { ...mail, kind, position: null, waitMs: null };
    this.waiting.set(mail.sequence, entry);
    this.counts[kind].created += 1;
    this.nextSequence = mail.sequence + 1;
    for (const listener of this.openListeners) listener(entry);
    return entry;
  }

  openBacklog(backlog: Backlog): void {
    const bits = new Uint8Array(Math.ceil(backlog.size / 8));
    this.backlogs.push({ backlog, bits, sent: 0, discarded: 0, lastReceiptAtMs: NaN });
    this.counts.bulk.created += backlog.size;
  }

  noteStored(entry: MailEntry, position: Position): void {
    this.counts[entry.kind].stored += 1;
    entry.position = position;
    entry.onStored?.(position);
  }

  /** The listener hears of each new mail that is no part of a backlog. */
  onOpened(listener: (entry: MailEntry) => void): void {
    this.openListeners.push(listener);
  }

  /** Returns a list that gains each new entry. The ledger itself forgets a mail once it is sent. */
  keepEntries(): readonly MailEntry[] {
    const entries: MailEntry[] = [];
    this.onOpened((entry) => entries.push(entry));
    return entries;
  }

  /** The listener hears of each mail's first sending. */
  onSent(listener: SentListener): void {
    this.sentListeners.push(listener);
  }

  backlogOf(sequence: number): BacklogEntry | undefined {
    const entry = this.backlogs[Math.floor(sequence / BACKLOG_RANGE) - 1];
    return entry && sequence % BACKLOG_RANGE < entry.backlog.size ? entry : undefined;
  }

  record(receipt: Receipt): void {
    const { sequence, outcome } = receipt;
    const origin = this.closeInBacklog(receipt) ?? this.closeEntry(receipt);
    if (origin) {
      this.counts[origin.kind][outcome] += 1;
      if (outcome === 'sent') for (const listener of this.sentListeners) listener(receipt, origin);
    } else if (this.backlogOf(sequence) ?? (sequence >= 0 && sequence < this.nextSequence)) {
      this.repeats.set(sequence, (this.repeats.get(sequence) ?? 0) + 1);
    } else {
      this.strays += 1;
    }
  }

  /** The age of the oldest mail of these kinds that has no receipt. Null if there is none. */
  oldestWaitingMs(kinds: readonly Kind[], atMs: number): number | null {
    const inBacklog = kinds.includes('bulk') ? this.backlogs.find(hasMailWaiting) : undefined;
    let oldestAtMs = inBacklog?.backlog.createdAtMs ?? Infinity;
    for (const { kind, createdAtMs } of this.waiting.values()) {
      if (!kinds.includes(kind)) continue;
      oldestAtMs = Math.min(oldestAtMs, createdAtMs);
      break;
    }
    return oldestAtMs === Infinity ? null : Math.round(atMs - oldestAtMs);
  }

  private closeEntry({ sequence, atMs }: Receipt): MailEntry | undefined {
    const entry = this.waiting.get(sequence);
    if (!entry) return undefined;
    this.waiting.delete(sequence);
    entry.waitMs = atMs - entry.createdAtMs;
    entry.onSent?.(entry.waitMs);
    return entry;
  }

  private closeInBacklog({ sequence, outcome, atMs }: Receipt): Backlog | undefined {
    const entry = this.backlogOf(sequence);
    if (!entry) return undefined;
    const index = sequence - entry.backlog.first;
    const [byte, mask] = [entry.bits[index >> 3] ?? 0, 1 << (index & 7)];
    if (byte & mask) return undefined;
    entry.bits[index >> 3] = byte | mask;
    entry[outcome] += 1;
    entry.lastReceiptAtMs = atMs;
    return entry.backlog;
  }
}

export function hasMailWaiting({ backlog, sent, discarded }: BacklogEntry): boolean {
  return sent + discarded < backlog.written;
}

import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { log, messageOf } from './log.js';
import type { Mail } from './mail.js';
import type { Outcome } from './metrics.js';

/** So many mails may wait behind an earlier one with their key before a lane stops taking more. */
const MAX_QUEUED = 100;
/** After a failure this slow, the key's queued mails make way too, or they could fill the lane. */
const SLOW_FAILURE_MS = 5_000;
const AFTER_FAILURE_MS = 1_000;

/** Sends each key's mails in order and the keys side by side, and knows what may be committed. */
export class Senders {
  /** Each queue has one sender, which is at work on its first mail. */
  private readonly queues = new Map<string | Mail, Mail[]>();
  private readonly unfinished = new Set<Mail>();
  /** Both are by partition. */
  private readonly nextOffsets = new Map<number, number>();
  private readonly highestBegun = new Map<number, number>();
  private readonly changes = new EventEmitter();
  private isDraining = false;

  constructor(
    private readonly sendsAtOnce: number,
    private readonly handle: (mail: Mail, mustMakeWay: boolean) => Promise<Outcome>,
  ) {}

  get hasRoom(): boolean {
    const { queues, unfinished } = this;
    return queues.size < this.sendsAtOnce && unfinished.size - queues.size < MAX_QUEUED;
  }

  get oldestAgeSeconds(): number {
    const agesMs = [...this.unfinished].map(({ createdAtMs }) => Date.now() - createdAtMs);
    return agesMs.reduce((oldestMs, ageMs) => Math.max(oldestMs, ageMs), 0) / 1_000;
  }

  async waitForChange(timeoutMs: number): Promise<void> {
    const timer = setTimeout(() => this.changes.emit('change'), timeoutMs);
    await once(this.changes, 'change');
    clearTimeout(timer);
  }

  /** Lets the commits move past a mail that is another lane's. */
  pass({ partition, offset }: Mail): void {
    this.nextOffsets.set(partition, offset + 1);
  }

  add(mail: Mail): void {
    this.pass(mail);
    this.unfinished.add(mail);
    // A mail without a key has no order to keep.
    const key = mail.key?.toString('latin1') ?? mail;
    const queue = this.queues.get(key) ?? [];
    this.queues.set(key, queue);
    if (queue.push(mail) === 1) void this.sendInOrder(key, queue);
  }

  /** By partition, the offset of the oldest unfinished mail, so that no commit passes an open call. */
  commitPoints(): Map<number, number> {
    const points = new Map(this.nextOffsets);
    for (const { partition, offset } of this.unfinished)
      points.set(partition, Math.min(offset, points.get(partition) ?? offset));
    return points;
  }

  /** Finishes all mail up to the last that was begun, forgets the rest, and returns the commit points. */
  async drain(): Promise<Map<number, number>> {
    this.isDraining = true;
    while (this.queues.size > 0) await once(this.changes, 'change');
    const points = this.commitPoints();
    for (const state of [this.unfinished, this.nextOffsets, this.highestBegun]) state.clear();
    this.isDraining = false;
    return points;
  }

  private async sendInOrder(key: string | Mail, queue: Mail[]): Promise<void> {
    let makingWay = 0;
    for (let mail = queue[0]; mail && this.mayBegin(mail); mail = queue[0]) {
      try {
        const beganAtMs = Date.now();
        const outcome = await this.handle(mail, makingWay > 0);
        this.unfinished.delete(mail);
        queue.shift();
        const hasHung = outcome !== 'sent' && Date.now() - beganAtMs > SLOW_FAILURE_MS;
        makingWay = hasHung ? queue.length : makingWay - 1;
        if (queue.length > 0) this.changes.emit('change');
      } catch (error) {
        log(`Mail ${mail.id} is held, and will be handled again: ${messageOf(error)}`);
        if (this.isDraining) break;
        await sleep(AFTER_FAILURE_MS);
      }
    }
    this.queues.delete(key);
    this.changes.emit('change');
  }

  private mayBegin({ partition, offset }: Mail): boolean {
    const highest = this.highestBegun.get(partition) ?? -1;
    if (this.isDraining && offset > highest) return false;
    this.highestBegun.set(partition, Math.max(highest, offset));
    return true;
  }
}

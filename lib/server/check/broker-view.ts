import { isDeepStrictEqual } from 'node:util';
import { max, min } from 'd3-array';
import { parseJson } from '../../review/log';
import type { Inspector, StoredRecord, TopicPosition } from '../kafka/inspector';
import { isSettled, PARTITIONS, type CheckedMail, type Mailroom } from './mailroom';
import type { Timeline } from './timeline';
import { findWorkerGroups, type WorkerGroup } from './worker-groups';

export interface Topics {
  urgent: string;
  bulk: string;
  retry: string;
  deadLetter: string;
}

export interface DeadLetter {
  /** Undefined if neither its key nor its value tells which mail it was. */
  mail: CheckedMail | undefined;
  /** Null if it is faithful. */
  changed: 'key' | 'value' | null;
}

/** JSON that was parsed and written again counts as the same, and so does nothing for a tombstone. */
function isSameValue(mail: CheckedMail, value: string): boolean {
  const original = mail.value ?? '';
  const parsed = parseJson(original);
  return (
    value === original || (parsed !== undefined && isDeepStrictEqual(parseJson(value), parsed))
  );
}

/** What the worker has done on the broker: its groups, its commits and the records that it wrote. */
export class BrokerView {
  groups: WorkerGroup[] = [];
  readonly deadLetters: DeadLetter[] = [];
  private readonly readTo: TopicPosition[];

  constructor(
    private readonly inspector: Inspector,
    private readonly prefix: string,
    private readonly topics: Topics,
    private readonly mailroom: Mailroom,
    private readonly timeline: Timeline,
  ) {
    this.readTo = Object.values<string>({ ...topics }).flatMap((topic) =>
      PARTITIONS.map((partition) => ({ topic, partition, offset: 0 })),
    );
  }

  /** Whether any group has committed past a mail. */
  isCommitted(mail: CheckedMail): boolean {
    return (max(this.commitsOn(mail)) ?? 0) > mail.offset;
  }

  async refresh(): Promise<void> {
    // Commits are read first, so that whatever was written before one is seen along with it.
    const groups = await findWorkerGroups(this.inspector, this.prefix);
    const records = await this.inspector.read(this.readTo);
    const atMs = this.timeline.elapsedMs;
    this.groups = groups;
    for (const record of records) this.noteRecord(record, atMs);
    for (const mail of this.mailroom.mails) {
      if (mail.committedAtMs === null && (min(this.commitsOn(mail)) ?? 0) > mail.offset)
        mail.committedAtMs = atMs;
    }
  }

  private commitsOn({ topic, partition }: CheckedMail): number[] {
    return this.groups
      .flatMap(({ commits }) => commits)
      .filter((commit) => commit.topic === topic && commit.partition === partition)
      .map(({ offset }) => offset);
  }

  private noteRecord({ topic, partition, offset, ...bytes }: StoredRecord, atMs: number): void {
    const cursor = this.readTo.find((at) => at.topic === topic && at.partition === partition);
    if (cursor) cursor.offset = offset + 1;
    const [key, value] = [String(bytes.key ?? ''), String(bytes.value ?? '')];
    // A worker may wrap or encode a mail in its retry topic, and then only the key is left to go by.
    const mail =
      this.mailroom.withId(/mail-\d+/.exec(value)?.[0]) ??
      this.mailroom.mails.find(({ to, sentAtMs }) => to === key && sentAtMs === null);

    if (topic === this.topics.deadLetter) {
      const changed = mail?.to !== key ? 'key' : isSameValue(mail, value) ? null : 'value';
      this.deadLetters.push({ mail, changed });
      if (mail) this.mailroom.noteParked(mail);
    } else if (!mail) {
      // The contract leaves a retry's format open, so one that cannot be read goes to the oldest mail that needs one.
      const refused = this.mailroom.mails.find(
        (each) => each.calls.length > 0 && !isSettled(each) && each.requeuedAtMs === null,
      );
      if (refused && topic === this.topics.retry) refused.requeuedAtMs = atMs;
    } else if (topic !== mail.topic || partition !== mail.partition || offset > mail.offset) {
      mail.requeuedAtMs ??= atMs;
    }
  }
}

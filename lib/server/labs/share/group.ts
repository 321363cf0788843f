import { range } from 'd3-array';
import { CLIENT_IDS } from '../../../lab/kind';
import { laneOf, type Lane } from '../../../lab/lane';
import { flatOut } from '../../../lab/pace';
import type { Call } from '../../../lab/round';
import {
  callMsOf,
  DELIVERY_LIMIT,
  LOCK_MS,
  MEMBERS,
  STUCK_MAIL,
  type GroupAtWork,
  type Grouping,
} from '../../../lab/share/state';
import type { Handling } from '../../mail/handler';
import { CLASSIC_GROUP, HEARTBEAT_MS, SESSION_MS, type JavaHost } from '../../mail/java/java-host';
import type { MailEntry } from '../../mail/ledger';
import { holdWhen } from '../../mail/policies';
import type { ProviderCall } from '../../mail/provider';
import { OrderReading } from '../../mail/readings';
import type { Round } from '../../mail/round';
import { RunningDesign } from '../../mail/running-design';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { RunContext } from '../../meter/run-context';

// #region member-settings
export const SHARE_MEMBER = {
  'share.acknowledgement.mode': 'explicit',
  // Without these two, one member takes a whole batch, and the others idle.
  'share.acquire.mode': 'record_limit',
  'max.poll.records': 1,
};
// #endregion

const CONSUMER_MEMBER = { ...CLASSIC_GROUP, 'max.poll.records': 1 };

export const SHARE_GROUP = {
  'share.auto.offset.reset': 'earliest',
  'share.session.timeout.ms': SESSION_MS,
  'share.heartbeat.interval.ms': HEARTBEAT_MS,
  'share.assignment.interval.ms': 0,
};

/** Eight Java members on one partition or, in `share-lanes`, seven of them and one on a second topic. */
export class Group {
  readonly design: RunningDesign;
  readonly deadLetterLane: Lane | undefined;
  private readonly order: OrderReading;
  private readonly entries: readonly MailEntry[];
  private readonly calls: Call[] = [];

  constructor(
    readonly grouping: Grouping,
    private readonly context: RunContext,
    private readonly round: Round,
    private readonly hasStuckMail: boolean,
  ) {
    const topic = `${context.scope.prefix}.${grouping}.emails`;
    const isShared = grouping !== 'consumer-group';
    const normal = { ...laneOf(topic, 1), isShared };
    const high = grouping === 'share-lanes' && { ...laneOf(`${topic}.high-priority`, 1), isShared };
    this.design = new RunningDesign(context, {
      lanes: high ? [normal, high] : [normal],
      route: ({ clientId, user }) => ({
        topic: high && clientId === CLIENT_IDS.urgent ? high.topic : topic,
        key: user,
      }),
      // The members are in the Java process.
      consume: () => Promise.resolve(),
    });
    this.order = new OrderReading(this.design.ledger);
    this.entries = this.design.ledger.keepEntries();
    if (hasStuckMail)
      this.design.provider.apply(
        holdWhen<ProviderCall>(({ sequence }) => sequence === STUCK_MAIL).policy,
      );
    const topicConfig = { 'errors.deadletterqueue.group.enable': 'true' };
    if (isShared && hasStuckMail)
      this.deadLetterLane = { ...laneOf(`${topic}.dead-letters`, 1), topicConfig };
  }

  async start(host: JavaHost): Promise<void> {
    const { context, design, deadLetterLane } = this;
    const [normal, high = normal] = design.lanes;
    const onGivingUp = deadLetterLane && {
      // #region group-settings
      'share.record.lock.duration.ms': LOCK_MS,
      'share.delivery.count.limit': DELIVERY_LIMIT,
      'errors.deadletterqueue.topic.name': deadLetterLane.topic,
      'errors.deadletterqueue.copy.record.enable': 'true',
      // #endregion
    };
    for (const { groupId } of design.lanes.filter(({ isShared }) => isShared))
      await context.scope.configureGroup(groupId, { ...SHARE_GROUP, ...onGivingUp });
    const settings = normal.isShared ? SHARE_MEMBER : CONSUMER_MEMBER;
    for (const member of range(MEMBERS)) {
      const lane = member === MEMBERS - 1 ? high : normal;
      host.add(lane, design, settings, this.handlingOf(member));
    }
  }

  sample(watch: OffsetWatch): GroupAtWork {
    const { grouping, calls, entries, deadLetterLane } = this;
    const reset = entries.find(({ kind }) => kind === 'urgent');
    return {
      grouping,
      calls,
      isSent: entries.filter(({ kind }) => kind === 'bulk').map(({ waitMs }) => waitMs !== null),
      reset: reset ? this.round.timesOf(reset) : null,
      overtook: this.order.overtook.ownKind,
      deadLetters: (deadLetterLane && watch.of(deadLetterLane).partitions?.[0]?.endOffset) ?? null,
    };
  }

  private handlingOf(member: number): Handling {
    const { round, hasStuckMail } = this;
    return {
      pace: (sequence) => flatOut(callMsOf(sequence)),
      onBooked: (booking) => {
        const call = round.callOf(booking, member);
        this.calls.push(hasStuckMail && call.mail === STUCK_MAIL ? { ...call, toMs: null } : call);
      },
    };
  }
}

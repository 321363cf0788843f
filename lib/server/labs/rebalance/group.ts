import { range } from 'd3-array';
import { flatOut } from '../../../lab/pace';
import {
  JOIN_AFTER_MS,
  PARTITIONS,
  SLOW_CALL_MS,
  SLOW_OFFSET,
  type Protocol,
  type RebalancingGroup,
} from '../../../lab/rebalance/state';
import type { Booking } from '../../mail/handler';
import {
  CLASSIC_GROUP,
  HEARTBEAT_MS,
  SESSION_MS,
  type JavaHost,
  type JavaMember,
  type JavaSettings,
} from '../../mail/java/java-host';
import type { MailEntry } from '../../mail/ledger';
import type { Round } from '../../mail/round';
import { inOneTopic, type RunningDesign } from '../../mail/running-design';
import type { OffsetWatch } from '../../meter/offset-watch';
import type { RunContext } from '../../meter/run-context';

const SLOW_MAIL = SLOW_OFFSET * PARTITIONS;
const USUAL_CALL_MS = 10;
const ASSIGNORS = 'org.apache.kafka.clients.consumer';

const SETTINGS: Record<Protocol, JavaSettings> = {
  eager: { ...CLASSIC_GROUP, 'partition.assignment.strategy': `${ASSIGNORS}.RangeAssignor` },
  cooperative: {
    ...CLASSIC_GROUP,
    'partition.assignment.strategy': `${ASSIGNORS}.CooperativeStickyAssignor`,
  },
  'kip-848': {
    'group.protocol': 'consumer',
    'auto.offset.reset': 'earliest',
    'auto.commit.interval.ms': 1_000,
  },
};

/** Under KIP-848 the broker sets the times, so that group gets the other two's by its own settings. */
const BROKER_SIDE = {
  'consumer.session.timeout.ms': SESSION_MS,
  'consumer.heartbeat.interval.ms': HEARTBEAT_MS,
  'consumer.assignment.interval.ms': 0,
};

/** Two members on six partitions. A third starts while one of them is in a slow call. */
export class Group {
  readonly design: RunningDesign;
  private readonly entries: readonly MailEntry[];
  private readonly members: JavaMember[] = [];
  private readonly slow: Pick<RebalancingGroup, 'ofSlowMember' | 'slowFromMs' | 'joinAtMs'> = {
    ofSlowMember: [],
    slowFromMs: null,
    joinAtMs: null,
  };

  constructor(
    readonly protocol: Protocol,
    private readonly context: RunContext,
    private readonly host: JavaHost,
    private readonly round: Round,
  ) {
    this.design = inOneTopic(context, `${protocol}.emails`, {
      partitions: PARTITIONS,
      keyOf: ({ sequence }) => String(sequence % PARTITIONS),
      createPartitioner:
        () =>
        ({ message }) =>
          Number(message.key),
    });
    this.entries = this.design.ledger.keepEntries();
  }

  async start(): Promise<void> {
    if (this.protocol === 'kip-848')
      await this.context.scope.configureGroup(this.design.lane.groupId, BROKER_SIDE);
    this.addMember();
    this.addMember();
  }

  sample(watch: OffsetWatch): RebalancingGroup {
    const { protocol, design, entries, round } = this;
    return {
      protocol,
      offsets: watch.of(design.lane),
      mails: range(PARTITIONS).map((partition) =>
        entries.filter(({ sequence }) => sequence % PARTITIONS === partition).map(round.timesOf),
      ),
      owners: range(PARTITIONS).map((partition) => {
        const owner = this.members.findIndex(({ partitions }) => partitions?.has(partition));
        return owner < 0 ? null : owner;
      }),
      ...this.slow,
      duplicates: design.ledger.duplicates,
    };
  }

  private addMember(): void {
    const { design, host } = this;
    const member: JavaMember = host.add(design.lane, design, SETTINGS[this.protocol], {
      pace: (sequence) => flatOut(sequence === SLOW_MAIL ? SLOW_CALL_MS : USUAL_CALL_MS),
      isIdleOnPurpose: true,
      onBooked: (booking) => this.joinDuringSlowCall(booking, member),
    });
    this.members.push(member);
  }

  private joinDuringSlowCall({ sequence, startAtMs }: Booking, { partitions }: JavaMember): void {
    const { round, slow } = this;
    if (sequence !== SLOW_MAIL || slow.slowFromMs !== null) return;
    slow.slowFromMs = round.elapsedMs(startAtMs);
    slow.ofSlowMember = [...(partitions ?? [])];
    this.context.scope.background(async () => {
      await this.context.scope.pause(JOIN_AFTER_MS);
      slow.joinAtMs = round.elapsedMs();
      this.addMember();
    });
  }
}

import type { Lane, Worker } from '../../../lab/lanes/design';
import { untilSettled, type Member } from '../../kafka/member';
import type { Scope } from '../../runs/scope';
import { PacedProvider } from '../../workload/paced-provider';
import type { DesignMeter } from './design-meter';
import { createHandler } from './handler';

/** A lane's only worker meets no rebalance, so it can trouble the broker less. A class has a hundred. */
const SOLE_MEMBER = { heartbeatInterval: 2_500, maxWaitTimeInMs: 500 };

/** All the workers of a run. */
export class Crew {
  isPaused = false;
  private readonly membersByLane = new Map<Lane, Member[]>();

  constructor(
    private readonly scope: Scope,
    private readonly capacityPerSecond: number,
  ) {}

  /** Resolves when every partition of the design has its own worker. */
  async start(meter: DesignMeter): Promise<void> {
    await meter.design.consume((lane) => this.hire(lane, meter));
    for (const lane of meter.design.lanes) {
      await untilSettled(this.membersByLane.get(lane) ?? [], lane.partitions, this.scope.signal);
    }
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    for (const [{ topic }, members] of this.membersByLane) {
      for (const { consumer } of members) {
        if (isPaused) consumer.pause([{ topic }]);
        else consumer.resume([{ topic }]);
      }
    }
  }

  private async hire(lane: Lane, meter: DesignMeter): Promise<Worker[]> {
    const members = await Promise.all(
      Array.from({ length: lane.partitions }, () =>
        this.scope.member({ groupId: lane.groupId, ...(lane.partitions === 1 && SOLE_MEMBER) }),
      ),
    );
    this.membersByLane.set(lane, members);
    const perWorkerPerSecond = (this.capacityPerSecond * lane.capacityShare) / members.length;
    return members.map(({ consumer }) => ({
      consumer,
      handle: createHandler(new PacedProvider(perWorkerPerSecond), meter),
      onFailure: () => (meter.failures += 1),
    }));
  }
}

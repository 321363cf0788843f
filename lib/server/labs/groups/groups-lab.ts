import { range } from 'd3-array';
import pLimit from 'p-limit';
import {
  BURST_MAILS,
  flatOutMeasurement,
  GROUP_PARTITIONS,
  INCOMING_PER_SECOND,
  isFlatOut,
  MAX_WORKERS,
  WORKER_PER_SECOND,
  type GroupsState,
} from '../../../lab/groups/state';
import { totalLag } from '../../../lab/offsets';
import { flatOut } from '../../../lab/pace';
import type { ActionOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { isSettled, type Member } from '../../kafka/member';
import { inBatches } from '../../mail/arrivals';
import { startEngine } from '../../mail/engine';
import { FlowReading } from '../../mail/readings';
import { inOneTopic } from '../../mail/running-design';
import { nowMs } from '../../meter/clock';
import type { LabContext, LiveLab } from '../lab';

/** Throughput is measured over stretches of this length, in which nothing but the workers limits it. */
const FLAT_OUT_MS = 2_000;

/** One group on three partitions, whose members the reader adds and removes under load. */
export async function startGroupsLab(context: LabContext<'groups'>): Promise<LiveLab<'groups'>> {
  const { scope, report } = context;
  // A worker finishes a whole fetch before it changes partition, so fetches and batches are small.
  const config = { maxBytesPerPartition: 2_048 };
  const design = inOneTopic(context, 'emails', { partitions: GROUP_PARTITIONS, config });
  const { traffic, offsets } = await startEngine(context, [design], { mailsPerRequest: 30 });
  const { lane, ledger } = design;
  const flow = new FlowReading(ledger);
  const numbers = new Map<Member, number>();
  const flatOutPerSecond: GroupsState['flatOutPerSecond'] = {};
  let stretch: { workerCount: number; fromMs: number; sent: number } | null = null;
  const inTurn = pLimit(1);
  let wantedWorkers = 1;
  let isFlowing = true;
  let hasEverLostWorker = false;
  let hasLostWorker = false;

  function addWorker(): Promise<void> {
    hasLostWorker = false;
    return design.add(lane, { pace: flatOut(1_000 / WORKER_PER_SECOND) });
  }

  /** A newcomer gets the lowest number that is free. */
  function numberOf(member: Member): number {
    let number = numbers.get(member);
    number ??= range(1, MAX_WORKERS + 1).find((free) => ![...numbers.values()].includes(free)) ?? 0;
    numbers.set(member, number);
    return number;
  }

  /** Takes a worker that has work, since that is the departure worth watching. */
  async function removeWorker(): Promise<void> {
    await design.untilSettled();
    const member = [...design.handlers.keys()].find(({ partitions }) => partitions?.length);
    if (!member) return;
    await design.remove(member);
    numbers.delete(member);
    hasEverLostWorker = hasLostWorker = true;
  }

  await addWorker();
  traffic.keepSending(inBatches(INCOMING_PER_SECOND), (createdAtMs) => {
    if (isFlowing) traffic.send({ kind: 'bulk', createdAtMs });
  });

  function act(action: ActionOf<'groups'>): void {
    if (action.type === 'flow') {
      isFlowing = action.on;
      report.mark(action.on ? 'mail on' : 'mail off');
    } else if (action.type === 'burst') {
      range(BURST_MAILS).forEach(() => traffic.send({ kind: 'bulk' }));
      report.mark('burst');
    } else {
      const isAdding = action.type === 'add-worker';
      if (wantedWorkers === (isAdding ? MAX_WORKERS : 0)) {
        throw new Refusal(
          409,
          isAdding ? `This lab takes ${MAX_WORKERS} workers.` : 'No worker is left to remove.',
        );
      }
      wantedWorkers += isAdding ? 1 : -1;
      scope.background(() => inTurn(isAdding ? addWorker : removeWorker));
      report.mark(isAdding ? '+1' : '−1');
    }
  }

  /** @param workerCount null unless the group is settled and every partition has a backlog */
  function measure(workerCount: number | null, sent: number): void {
    const toMs = nowMs();
    if (stretch?.workerCount === workerCount) {
      const { fromMs } = stretch;
      if (toMs - fromMs < FLAT_OUT_MS) return;
      const value = Math.round(((sent - stretch.sent) * 1_000) / (toMs - fromMs));
      const result = { value, span: { fromMs, toMs } };
      flatOutPerSecond[workerCount] = report.measured(flatOutMeasurement(workerCount), result, {
        keepsFirst: true,
      }).value;
    }
    stretch = workerCount === null ? null : { workerCount, fromMs: toMs, sent };
  }

  function sample(): GroupsState {
    const members = [...design.handlers.keys()];
    const state = {
      ...offsets.of(lane),
      isFlowing,
      isSettled:
        inTurn.activeCount + inTurn.pendingCount === 0 && isSettled(members, GROUP_PARTITIONS),
      hasLostWorker,
      workers: members.map((member) => ({
        number: numberOf(member),
        partitions: member.partitions,
      })),
      flow: flow.sample(),
      flatOutPerSecond,
    };
    measure(isFlatOut(state) ? members.length : null, state.flow.sent);
    if (state.isSettled && members.length >= GROUP_PARTITIONS) report.taskDone('all-busy');
    if (state.isSettled && members.length > GROUP_PARTITIONS) report.taskDone('one-idle');
    if (state.isSettled && hasEverLostWorker) report.taskDone('taken-over');
    if (!isFlowing && ledger.waiting.size === 0 && totalLag(state) === 0) {
      report.taskDone('all-accounted');
    }
    return state;
  }

  return { act, sample };
}

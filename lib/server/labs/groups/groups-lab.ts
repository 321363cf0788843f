import pLimit from 'p-limit';
import {
  BURST_MAILS,
  GROUP_PARTITIONS,
  INCOMING_PER_SECOND,
  isFlatOut,
  MAX_WORKERS,
  WORKER_PER_SECOND,
  type GroupsState,
} from '../../../lab/groups/state';
import { totalLag } from '../../../lab/offsets';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import { Refusal } from '../../errors';
import { isSettled, untilSettled, type Member } from '../../kafka/member';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { runSteadily } from '../../workload/arrivals';
import { nowMs } from '../../workload/clock';
import { MailFlow } from '../mail-flow';
import { WorkerPool } from '../worker-pool';
import { FlatOutMeter } from './flat-out-meter';

const BURST_BATCH = 30;

/** One group on three partitions, whose members the reader adds and removes under load. */
export async function startGroupsLab({
  scope,
  report,
}: LabContext<TaskOf<'groups'>>): Promise<LiveLab<GroupsState, ActionOf<'groups'>>> {
  const topic = `${scope.prefix}.emails`;
  const subscription = { topic, groupId: `${topic}.workers` };
  report.step('Creating the topic');
  await scope.createTopics([{ topic, partitions: GROUP_PARTITIONS }]);
  const flow = new MailFlow(await scope.producer(), topic);
  const pool = new WorkerPool(scope, subscription, () => flow.createHandler(WORKER_PER_SECOND));
  const numbers = new WeakMap<Member, number>();
  const flatOut = new FlatOutMeter();
  const inTurn = pLimit(1);
  let wantedWorkers = 1;
  let isFlowing = true;
  let hasEverLostWorker = false;
  let hasLostWorker = false;

  function addWorker(): Promise<void> {
    hasLostWorker = false;
    let number = 1;
    while (pool.members.some((member) => numbers.get(member) === number)) number += 1;
    return pool.add((member) => numbers.set(member, number));
  }

  /** Takes a worker that has work, since that is the departure worth watching. */
  async function removeWorker(): Promise<void> {
    await untilSettled(pool.members, GROUP_PARTITIONS, scope.signal);
    const member = pool.members.find(({ partitions }) => partitions?.length);
    if (member) await pool.remove(member);
    hasEverLostWorker = hasLostWorker = true;
  }

  /** In small batches, because a worker finishes a whole fetched batch before it changes partition. */
  async function burst(): Promise<void> {
    const createdAtMs = nowMs();
    for (let sent = 0; sent < BURST_MAILS; sent += BURST_BATCH)
      await flow.write(BURST_BATCH, createdAtMs);
  }

  report.step('Starting one worker');
  await addWorker();
  const offsets = await OffsetWatch.start(scope, [subscription]);
  scope.background(() =>
    runSteadily(INCOMING_PER_SECOND, scope.signal, (...batch) => {
      if (isFlowing) scope.background(() => flow.write(...batch));
    }),
  );

  function act(action: ActionOf<'groups'>): void {
    if (action.type === 'flow') {
      isFlowing = action.on;
      report.mark(action.on ? 'mail on' : 'mail off');
    } else if (action.type === 'burst') {
      scope.background(burst);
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

  function sample(): GroupsState {
    const { members } = pool;
    const state = {
      ...offsets.of(subscription),
      isFlowing,
      isSettled:
        inTurn.activeCount + inTurn.pendingCount === 0 && isSettled(members, GROUP_PARTITIONS),
      hasLostWorker,
      workers: members.map((member) => ({
        number: numbers.get(member) ?? 0,
        partitions: member.partitions,
      })),
      flow: flow.sample(),
      flatOutPerSecond: flatOut.perSecondByWorkers,
    };
    flatOut.observe(isFlatOut(state) ? members.length : null, flow.sent, nowMs());
    for (const [workerCount, value] of Object.entries(state.flatOutPerSecond)) {
      report.measuredOnce(`flat-out-with-${workerCount}`, { value });
    }
    if (state.isSettled && members.length >= GROUP_PARTITIONS) report.taskDone('all-busy');
    if (state.isSettled && members.length > GROUP_PARTITIONS) report.taskDone('one-idle');
    if (state.isSettled && hasEverLostWorker) report.taskDone('taken-over');
    if (!isFlowing && flow.waitingCount === 0 && totalLag(state) === 0) {
      report.taskDone('all-accounted');
    }
    return state;
  }

  return { act, sample };
}

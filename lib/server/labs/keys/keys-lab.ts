import { randomLcg } from 'd3-random';
import {
  ACCOUNTS,
  busiestShare,
  countWritten,
  HOT_ACCOUNT,
  HOT_SHARE,
  isHotPartitionBehind,
  MAILS_PER_SECOND,
  PARTITION_COUNTS,
  WORKER_PER_SECOND,
  type KeysState,
  type PartitionLoad,
  type Routing,
} from '../../../lab/keys/state';
import type { ActionOf, TaskOf } from '../../../lab/scenario';
import { OffsetWatch } from '../../meter/offset-watch';
import type { LabContext, LiveLab } from '../../runs/lab';
import { runSteadily } from '../../workload/arrivals';
import { encodeMail } from '../../workload/encode-mail';
import { readMail } from '../../workload/mail';
import { PacedProvider } from '../../workload/paced-provider';
import { WorkerPool } from '../worker-pool';
import { spreading } from './partitioner';

/** Enough mail for a share to be more than chance. */
const MIN_SAMPLE = 3 * MAILS_PER_SECOND;
const OTHER_ACCOUNTS = ACCOUNTS.filter((account) => account !== HOT_ACCOUNT);

function keyFor(account: string, routing: Routing): string | null {
  if (routing === 'no-key') return null;
  return routing === 'empty-key' ? '' : `account-${account}`;
}

const emptyLoads = (partitions: number): PartitionLoad[] =>
  Array.from({ length: partitions }, () => ({ written: 0, writtenByHotAccount: 0, accounts: [] }));

/** The same mail into a topic of four partitions and one of eight, routed as the reader chooses. */
export async function startKeysLab({
  scope,
  report,
}: LabContext<TaskOf<'keys'>>): Promise<LiveLab<KeysState, ActionOf<'keys'>>> {
  let routing: Routing = 'key';
  let isSkewed = false;
  const topics = PARTITION_COUNTS.map((partitions) => {
    const topic = `${scope.prefix}.emails-${partitions}`;
    return { topic, groupId: `${topic}.workers`, partitions, loads: emptyLoads(partitions) };
  });

  report.step('Creating topics');
  await scope.createTopics(topics);
  report.step('Starting a worker for each partition');
  const [plainProducer, customProducer] = await Promise.all([
    scope.placingProducer(),
    scope.placingProducer(spreading((key) => key === keyFor(HOT_ACCOUNT, 'key'))),
    ...topics.map((entry) =>
      new WorkerPool(scope, entry, () => {
        const provider = new PacedProvider(WORKER_PER_SECOND);
        return async ({ message }) => {
          const mail = readMail(message.value);
          if (mail) await provider.send(mail);
        };
      }).grow(entry.partitions, entry.partitions),
    ),
  ]);
  const offsets = await OffsetWatch.start(scope, topics);

  const random = randomLcg(2);
  const pick = (accounts: string[]): string =>
    accounts[Math.floor(random() * accounts.length)] ?? '';
  const nextAccount = (): string => {
    if (!isSkewed) return pick(ACCOUNTS);
    return random() < HOT_SHARE ? HOT_ACCOUNT : pick(OTHER_ACCOUNTS);
  };
  let sequence = 0;

  async function write(count: number, createdAtMs: number): Promise<void> {
    const producer = routing === 'custom' ? customProducer : plainProducer;
    const accounts = Array.from({ length: count }, nextAccount);
    const messages = accounts.map((account) => ({
      key: keyFor(account, routing),
      value: encodeMail({ clientId: `account-${account}`, sequence: sequence++, createdAtMs }),
    }));
    // `loads` is taken now, so that a send in flight during a change counts for the old choice.
    const sends = topics.map(async ({ topic, loads }) => {
      const positions = await producer.send(
        topic,
        messages.map((message) => ({ ...message })),
      );
      for (const [index, account] of accounts.entries()) {
        const load = loads[positions[index]?.partition ?? NaN];
        if (!load) continue;
        load.written += 1;
        if (account === HOT_ACCOUNT) load.writtenByHotAccount += 1;
        if (!load.accounts.includes(account)) load.accounts = [...load.accounts, account].sort();
      }
    });
    await Promise.all(sends);
  }
  scope.background(() =>
    runSteadily(MAILS_PER_SECOND, scope.signal, (...batch) =>
      scope.background(() => write(...batch)),
    ),
  );

  function act(action: ActionOf<'keys'>): void {
    if (action.type === 'route') routing = action.routing;
    else isSkewed = action.on;
    for (const entry of topics) entry.loads = emptyLoads(entry.partitions);
    report.mark(action.type === 'route' ? routing : isSkewed ? 'skew' : 'even');
  }

  function sample(): KeysState {
    const states = topics.map((entry) => ({ ...offsets.of(entry), loads: entry.loads }));
    const fewestWritten = Math.min(...states.map(countWritten));
    const isSpread = states.every(({ loads }) =>
      loads.every((load) => load.writtenByHotAccount > 0),
    );
    if (fewestWritten > 0 && (routing === 'no-key' || routing === 'empty-key'))
      report.taskDone(routing);
    if (isSpread && isSkewed && routing === 'custom') report.taskDone('custom-spreads');
    if (fewestWritten >= MIN_SAMPLE && isSkewed && routing === 'key') {
      if (states.every(isHotPartitionBehind)) report.taskDone('hot-key-lags');
      for (const state of states) {
        const value = 100 * (busiestShare(state) ?? NaN);
        report.measuredOnce(`busiest-of-${state.loads.length}-percent`, { value });
      }
    }
    return { routing, isSkewed, topics: states };
  }

  return { act, sample };
}

import { randomLcg } from 'd3-random';
import type { Envelope } from '../../../lab/design';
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
import { flatOut } from '../../../lab/pace';
import type { ActionOf } from '../../../lab/scenario';
import { inBatches } from '../../mail/arrivals';
import { startEngine } from '../../mail/engine';
import { inOneTopic } from '../../mail/running-design';
import type { LabContext, LiveLab } from '../lab';
import { spreading } from './partitioner';

/** Enough mail for a share to be more than chance. */
const MIN_SAMPLE = 3 * MAILS_PER_SECOND;
const OTHER_ACCOUNTS = ACCOUNTS.filter((account) => account !== HOT_ACCOUNT);

const clientIdOf = (account: string): string => `account-${account}`;

function keyFor(clientId: string, routing: Routing): string | null {
  if (routing === 'no-key') return null;
  return routing === 'empty-key' ? '' : clientId;
}

const emptyLoads = (partitions: number): PartitionLoad[] =>
  Array.from({ length: partitions }, () => ({ written: 0, writtenByHotAccount: 0, accounts: [] }));

/** The same mail into a topic of four partitions and one of eight, routed as the reader chooses. */
export async function startKeysLab(context: LabContext<'keys'>): Promise<LiveLab<'keys'>> {
  const { report } = context;
  let routing: Routing = 'key';
  let isSkewed = false;
  const options = {
    handling: { pace: flatOut(1_000 / WORKER_PER_SECOND) },
    keyOf: ({ clientId }: Envelope) => keyFor(clientId, routing),
    createPartitioner: spreading((key) => routing === 'custom' && key === clientIdOf(HOT_ACCOUNT)),
  };
  const designs = PARTITION_COUNTS.map((partitions) =>
    inOneTopic(context, `emails-${partitions}`, { ...options, partitions }),
  );
  const topics = designs.map(({ lane }) => ({ lane, loads: emptyLoads(lane.partitions) }));
  const { traffic, offsets } = await startEngine(context, designs);

  const random = randomLcg(2);
  const pick = (accounts: string[]): string =>
    accounts[Math.floor(random() * accounts.length)] ?? '';
  const nextAccount = (): string => {
    if (!isSkewed) return pick(ACCOUNTS);
    return random() < HOT_SHARE ? HOT_ACCOUNT : pick(OTHER_ACCOUNTS);
  };

  traffic.keepSending(inBatches(MAILS_PER_SECOND), (createdAtMs) => {
    const account = nextAccount();
    const entries = traffic.send({ kind: 'bulk', clientId: clientIdOf(account), createdAtMs });
    for (const [index, entry] of entries.entries()) {
      // The loads are taken now, so that a mail in flight during a change counts for the old choice.
      const loads = topics[index]?.loads;
      entry.onStored = ({ partition }) => {
        const load = loads?.[partition];
        if (!load) return;
        load.written += 1;
        if (account === HOT_ACCOUNT) load.writtenByHotAccount += 1;
        if (!load.accounts.includes(account)) load.accounts = [...load.accounts, account].sort();
      };
    }
  });

  function act(action: ActionOf<'keys'>): void {
    if (action.type === 'route') routing = action.routing;
    else isSkewed = action.on;
    for (const entry of topics) entry.loads = emptyLoads(entry.lane.partitions);
    report.mark(action.type === 'route' ? routing : isSkewed ? 'skew' : 'even');
  }

  function sample(): KeysState {
    const states = topics.map(({ lane, loads }) => ({ ...offsets.of(lane), loads }));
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
        report.measured(
          `busiest-of-${state.loads.length}-percent`,
          { value },
          { keepsFirst: true },
        );
      }
    }
    return { routing, isSkewed, topics: states };
  }

  return { act, sample };
}

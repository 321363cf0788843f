import { range } from 'd3-array';
import type { ReactNode } from 'react';
import { CONNECTIONS, type Fault, type FaultsState } from '@/lib/lab/faults/state';
import { agreeing, formatCount, formatDuration, plural, UNKNOWN } from '@/lib/lab/format';
import styles from './faults.module.css';

const PROVIDER_PLACES = CONNECTIONS + 2;

function Box({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={title} className={styles.shared}>
      <p className={styles.label}>{title}</p>
      {children}
    </div>
  );
}

function Reading({ value, note }: { value: string; note: string }): ReactNode {
  return (
    <p className={styles.reading}>
      <strong>{value}</strong> <span>{note}</span>
    </p>
  );
}

/** The thing that the two lanes have in common, which differs from fault to fault. */
export function SharedPart({
  fault,
  state,
}: {
  fault: Fault;
  state: FaultsState | null;
}): ReactNode {
  const { providerQueue, loopDelayMs, group, owned } = state?.detail ?? {};
  switch (fault) {
    case 'shared-quota':
      return (
        <Box title="One provider">
          <div className={styles.calls} aria-hidden>
            {range(PROVIDER_PLACES).map((place) => (
              <i key={place} data-kind={providerQueue?.[place]} />
            ))}
          </div>
          <p>{`Calls waiting: ${formatCount(providerQueue?.length)}`}</p>
        </Box>
      );
    case 'blocked-loop':
      return (
        <Box title="One event loop">
          <Reading
            value={formatDuration(loopDelayMs)}
            note="its longest stall in the last second"
          />
        </Box>
      );
    case 'mislabelled':
      return (
        <Box title="One routing table">
          <Reading
            value={formatCount(state?.lanes.urgent.bulkWaiting)}
            note={`${agreeing(state?.lanes.urgent.bulkWaiting, 'newsletter', 'newsletters')} in the high lane`}
          />
        </Box>
      );
    case 'key-in-both': {
      const isOvertaking = state?.probes.findLast((probe) => 'overtook' in probe)?.overtook;
      const order = isOvertaking ? 'cancel, create' : 'create, cancel';
      return (
        <Box title="One booking">
          <Reading
            value={isOvertaking === undefined ? UNKNOWN : order}
            note="the order of handling"
          />
        </Box>
      );
    }
    case 'shared-group':
      return (
        <Box title="The high worker’s group">
          <Reading
            value={group?.state.replace(/.*Rebalance/, 'Rebalancing') ?? UNKNOWN}
            note={
              group
                ? `${plural(group.members, 'member')}; partitions: high ${formatCount(owned?.urgent)}${group.members > 1 ? `, normal ${formatCount(owned?.bulk)}` : ''}`
                : 'as the broker describes it'
            }
          />
        </Box>
      );
  }
}

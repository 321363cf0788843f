import { useState, type ReactNode } from 'react';
import { range } from 'd3-array';
import { plural } from '@/lib/lab/format';
import { unreadOffsets } from '@/lib/lab/models/log';
import { ActionButton } from '../lab/panel/action-button';
import { ModelFrame } from './frame';
import { Rail } from './rail';
import { At, Box } from './shapes';

const MAX_RECORDS = 11;
const FIRST = { end: 6, cursors: [5, 1] };
const READERS = ['Mailer', 'Auditor'];
const xOf = (offset: number): number => 15 + 30 * offset;

export function LogModel(): ReactNode {
  const [{ end, cursors }, setLog] = useState(FIRST);
  const lagOf = (cursor: number): string =>
    cursor < end ? plural(unreadOffsets(end, cursor).length, 'record') : 'nothing';
  const [mailer = 0, auditor = 0] = cursors;
  return (
    <ModelFrame
      title="one log, two readers"
      height={50}
      caption={`The log holds ${plural(end, 'record')}, whoever has read them. The mailer is at offset ${mailer}, with ${lagOf(mailer)} to go. The auditor is at ${auditor}, with ${lagOf(auditor)} to go.`}
      rails={cursors.map((cursor, reader) => (
        <Rail
          key={reader}
          name={READERS[reader]}
          label={`${READERS[reader]}’s cursor`}
          value={cursor}
          min={0}
          max={MAX_RECORDS}
          xOf={xOf}
          onChange={(moved) => setLog({ end, cursors: cursors.with(reader, Math.min(end, moved)) })}
        />
      ))}
      controls={
        <>
          <ActionButton
            className="primary"
            isUnavailable={end === MAX_RECORDS}
            onPress={() => setLog({ cursors, end: end + 1 })}
          >
            Add a record
          </ActionButton>
          <ActionButton onPress={() => setLog(FIRST)}>Start over</ActionButton>
        </>
      }
    >
      {range(MAX_RECORDS).map((offset) => (
        <At key={offset} x={xOf(offset)} y={offset < end ? 32 : 8} opacity={Number(offset < end)}>
          <Box className="cell" width={26} height={28} rx={4} />
          <text y={4}>{offset}</text>
        </At>
      ))}
      <At x={xOf(end)} y={32}>
        <Box className="dashed" width={26} height={28} rx={4} />
        <text className="note" y={-20}>
          end
        </text>
      </At>
    </ModelFrame>
  );
}

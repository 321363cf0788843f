import { range, sum } from 'd3-array';
import type { ReactNode } from 'react';
import { formatCount, formatSpan } from '@/lib/lab/format';
import { tenantsByPartition } from '@/lib/lab/models/tenants';
import { ROUTINGS, WORKERS, type Routing } from '@/lib/lab/tenants/state';
import { useChoice, useSlider } from './controls';
import { ModelFrame } from './frame';
import { Heading, MailMark } from './shapes';

const STEP_MAILS = 200;
const MAX_STEPS = 15;
const ROW = 24;
const HEAD_X = 300;
const widthOf = (mails: number): number => (220 * mails) / (STEP_MAILS * MAX_STEPS);

const NAMES: Record<Routing, string> = {
  'by-recipient': 'By recipient',
  'by-tenant': 'By tenant',
  budget: 'A budget',
};

export function TenantsModel(): ReactNode {
  const [steps, slider] = useSlider('Campaign', {
    initial: 6,
    min: 0,
    max: MAX_STEPS,
    format: (steps) => formatCount(STEP_MAILS * steps),
  });
  const [routing, choice] = useChoice(ROUTINGS, {
    initial: 'by-tenant',
    format: (each) => NAMES[each],
  });
  const size = STEP_MAILS * steps;
  const partitions = tenantsByPartition(routing, size);
  const behind = partitions.filter(
    ({ campaignMails, smallTenants }) => campaignMails > 0 && smallTenants > 0,
  );
  const behindCount = sum(behind, ({ smallTenants }) => smallTenants);
  const { campaignMails: ahead = 0, waitMs = 0 } = behind[0] ?? {};
  return (
    <ModelFrame
      title="who stands behind the campaign"
      height={18 + ROW * WORKERS}
      caption={
        size === 0
          ? 'With no campaign, no small tenant waits for long.'
          : `${behindCount < 20 ? `${behindCount} of the` : 'All'} 20 small tenants find ${formatCount(ahead)} newsletters ahead of them, and wait up to ${formatSpan(waitMs)}.`
      }
      controls={[slider, choice]}
    >
      <Heading left="Four partitions, with a worker each" right="small tenants wait" />
      {partitions.map(({ campaignMails, smallTenants, waitMs }, row) => (
        <g key={row} transform={`translate(0 ${16 + ROW * row})`}>
          <rect className="track" width={HEAD_X + 3} height={ROW - 3} rx={5} />
          <rect
            className="bulk"
            x={HEAD_X - widthOf(campaignMails)}
            y={4}
            width={widthOf(campaignMails)}
            height={ROW - 11}
            rx={2}
          />
          {routing === 'budget' && (
            <text className="note start" x={6} y={14}>
              {row < WORKERS / 2 ? 'main topic' : 'overflow topic'}
            </text>
          )}
          {range(smallTenants).map((place) => (
            <MailMark
              key={place}
              x={HEAD_X - widthOf(campaignMails) - 8 - 12 * place}
              y={10.5}
              kind="urgent"
              size={8}
            />
          ))}
          {smallTenants > 0 && (
            <text className={`end ${waitMs > 1_000 ? 'strong bad' : ''}`} x={360} y={15}>
              {formatSpan(waitMs)}
            </text>
          )}
        </g>
      ))}
    </ModelFrame>
  );
}

import type { ReactNode } from 'react';
import { capitalise, formatCount } from '@/lib/lab/format';
import { backlogsOffered } from '@/lib/lab/lanes/backlog-limit';
import { LANES_DESIGN_IDS, plannedDesign } from '@/lib/lab/lanes/plan';
import type { LanesSettings } from '@/lib/lab/lanes/definition';
import { Select, Settings } from '../panel/choices';
import { useHealth } from '../run/health';

interface Props {
  settings: LanesSettings;
  isLocked: boolean;
  onChange: (change: Partial<LanesSettings>) => void;
}

export function LanesSettingsForm({ settings, isLocked, onChange }: Props): ReactNode {
  const [rival = 'one-topic', ...others] = settings.designs;
  const maxBacklog = useHealth((health) =>
    health?.kafka === 'ready' ? health.maxBacklog : undefined,
  );
  return (
    <Settings isLocked={isLocked}>
      <Select
        label="Compare with"
        value={rival}
        options={LANES_DESIGN_IDS.filter((id) => !others.includes(id))}
        format={(id) => plannedDesign(id, settings).title}
        onChange={(id) => onChange({ designs: [id, ...others] })}
      />
      <Select
        label={`${capitalise(settings.nouns.bulk)} in a backlog`}
        value={settings.backlog}
        options={backlogsOffered(maxBacklog)}
        format={formatCount}
        onChange={(backlog) => onChange({ backlog })}
      />
      <Select
        label={`${capitalise(settings.nouns.urgent)} a second`}
        value={settings.urgentPerSecond}
        options={[1, 5, 50, 150]}
        format={String}
        onChange={(urgentPerSecond) => onChange({ urgentPerSecond })}
      />
      <Select
        label="High lane’s share"
        value={settings.urgentShare}
        options={[0.01, 0.1, 0.25, 0.5]}
        format={(share) =>
          `${formatCount(share * 100)}% (${formatCount(share * settings.capacityPerSecond)}/s)`
        }
        onChange={(urgentShare) => onChange({ urgentShare })}
      />
    </Settings>
  );
}

import type { ReactNode } from 'react';
import type { DesignId } from '@/lib/lab/designs';
import {
  MAX_DESIGNS,
  RACE_DESIGN_IDS,
  RACE_WORKERS,
  racingDesign,
  TRAFFIC_SHAPE_IDS,
  TRAFFIC_SHAPES,
  type RaceSettings,
} from '@/lib/lab/race/plan';
import { Options } from '../panel/choices';

interface Props {
  isLocked: boolean;
  settings: RaceSettings;
  onChange: (settings: RaceSettings) => void;
}

export function RacePicker({ isLocked, settings, onChange }: Props): ReactNode {
  const { designs } = settings;
  const toggled = (id: DesignId): DesignId[] =>
    designs.includes(id) ? designs.filter((other) => other !== id) : [...designs, id];
  return (
    <>
      <Options
        label="Designs, up to four"
        type="checkbox"
        options={RACE_DESIGN_IDS}
        format={(id) => racingDesign({ id, workers: RACE_WORKERS }).title}
        chosen={designs}
        mostChosen={MAX_DESIGNS}
        isLocked={isLocked}
        onChange={(id) => onChange({ ...settings, designs: toggled(id) })}
      />
      <Options
        label="Traffic"
        type="radio"
        options={TRAFFIC_SHAPE_IDS}
        format={(traffic) => TRAFFIC_SHAPES[traffic].title}
        chosen={[settings.traffic]}
        isLocked={isLocked}
        onChange={(traffic) => onChange({ ...settings, traffic })}
      />
    </>
  );
}

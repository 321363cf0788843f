import type { ReactNode } from 'react';
import {
  ORDERING_LABELS,
  ORDERINGS,
  type Amount,
  type Demand,
  type DesignSettings,
} from '@/lib/planner/demand';
import { AMOUNTS, readAmount, textOf } from '@/lib/planner/fields';
import { Select, Settings } from '../panel/choices';
import { QuantityFields } from '../panel/quantity-fields';
import styles from './design.module.css';
import { NameField, type Naming } from './name-field';
import type { DemandEditor } from './use-demand';

interface Props {
  editor: DemandEditor;
  naming: Naming;
  /** The field that keeps the demand from having a plan. */
  blamed: keyof Demand | undefined;
}

export function DesignForm({ editor, naming, blamed }: Props): ReactNode {
  const { settings, draft, isLocked, change } = editor;
  const errors = blamed && { [blamed]: 'No design fits this. See why below.' };
  const fields = (names: Amount[]): ReactNode => (
    <QuantityFields<Amount, DesignSettings>
      draft={draft}
      names={names}
      values={settings}
      spelling={{ textOf, read: readAmount }}
      errors={errors}
      onChange={change}
    />
  );
  return (
    <>
      <div className={styles.form}>
        <Settings isLocked={isLocked}>
          {fields(AMOUNTS.filter((name) => name !== 'existingPartitions'))}
          <Select
            label="Ordering need"
            value={settings.ordering}
            options={ORDERINGS}
            format={(ordering) => ORDERING_LABELS[ordering]}
            error={errors?.ordering}
            onChange={(ordering) => change({ ...settings, ordering })}
          />
        </Settings>
      </div>
      <div className={styles.existing}>
        <p className={styles.aside}>
          Optional: if this mail has a topic today, the plan keeps what it can.
        </p>
        <Settings isLocked={isLocked} label="What exists today">
          <NameField name="existingTopic" naming={naming} />
          {fields(['existingPartitions'])}
          <NameField name="existingGroup" naming={naming} />
        </Settings>
      </div>
    </>
  );
}

import type { ReactNode } from 'react';
import type { Demand } from '@/lib/planner/demand';
import {
  EXAMPLE_NAMES,
  hasExistingTopic,
  nameError,
  tidyNames,
  type Names,
} from '@/lib/planner/names';
import { useDraft } from '../../site/drafts';
import { TextField } from '../panel/choices';

const LABELS: Record<keyof Names, string> = {
  service: 'Service name',
  topic: 'Topic name',
  keyField: 'Key field',
  existingTopic: 'Existing topic',
  existingGroup: 'Existing consumer group',
};

export interface Naming {
  typed: Names;
  /** Without the spaces around them. */
  names: Names;
  hasExisting: boolean;
  /** The label of the first field that is wrong. */
  wrongField: string | undefined;
  rename: (names: Names) => void;
}

export function useNaming(labId: string, demand: Demand): Naming {
  const [typed, rename] = useDraft(`${labId}.names`, EXAMPLE_NAMES);
  const names = tidyNames(typed);
  const hasExisting = hasExistingTopic({ demand }, names);
  const wrong = (Object.keys(LABELS) as (keyof Names)[]).find((name) =>
    nameError(name, names, hasExisting),
  );
  return { typed, names, hasExisting, wrongField: wrong && LABELS[wrong], rename };
}

export function NameField({ name, naming }: { name: keyof Names; naming: Naming }): ReactNode {
  const { typed, names, hasExisting, rename } = naming;
  return (
    <TextField
      label={LABELS[name]}
      value={typed[name]}
      placeholder={EXAMPLE_NAMES[name] === '' ? 'none' : undefined}
      error={nameError(name, names, hasExisting)}
      onChange={(text) => rename({ ...typed, [name]: text })}
    />
  );
}

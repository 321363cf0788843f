import type { LabSpec } from '@/lib/course/types';
import type { Amount, DesignSettings } from '@/lib/planner/demand';
import { RULES, textOf } from '@/lib/planner/fields';
import { fromQuery, toQuery } from '@/lib/planner/link';
import { withoutBorrowedDeadline } from '@/lib/planner/plan';
import type { ScenarioOf } from '@/lib/lab/scenario';
import { useQuantityDraft, type QuantityDraft } from '../panel/quantity-fields';
import type { Run } from '../run/use-run';
import { useSettingsLink } from '../run/use-settings-link';

type Scenario = ScenarioOf<'design'>;

export interface DemandEditor {
  settings: DesignSettings;
  draft: QuantityDraft<Amount>;
  isLocked: boolean;
  /** Whether the example's deadline is left out, because the reader's traffic cannot meet it. */
  isDeadlineSetAside: boolean;
  linkError: string | null;
  getLink: () => string;
  /** @param typedIn the field that the reader has just typed in */
  change: (settings: DesignSettings, typedIn?: Amount) => void;
  /** Puts other settings in every field. */
  replace: (settings: DesignSettings) => void;
}

/** Keeps the reader's demand in step with the form, the run and the page's address. */
export function useDemand(
  spec: LabSpec<Scenario>,
  run: Run<Scenario, unknown, never>,
): DemandEditor {
  const { scenario, session, status } = run;
  const [{ settings }, example] = [scenario, spec.scenario.settings];
  const isLocked = status === 'recorded';
  const draft = useQuantityDraft(spec.id, RULES, isLocked);
  const isDeadlineTyped = draft.texts.burstDeadlineSeconds !== undefined;

  function fillIn(given: DesignSettings): void {
    session.choose({ lab: 'design', settings: given });
    // A deadline that comes with a whole demand is meant, as one that is typed is.
    draft.setTexts({ burstDeadlineSeconds: textOf(given, 'burstDeadlineSeconds') });
  }
  const link = useSettingsLink(`${spec.id}-demand`, {
    fromQuery,
    toQuery,
    defaults: example,
    current: () => session.store.getState().scenario.settings,
    onLinked: fillIn,
  });

  return {
    settings,
    draft,
    isLocked,
    isDeadlineSetAside:
      !isDeadlineTyped &&
      settings.burstDeadlineSeconds !== example.burstDeadlineSeconds &&
      !isLocked,
    linkError: link.error,
    getLink: () => link.show(settings),
    change(changed, typedIn) {
      const isOwn = isDeadlineTyped || typedIn === 'burstDeadlineSeconds';
      const next = isOwn ? changed : withoutBorrowedDeadline(changed, example);
      session.choose({ lab: 'design', settings: next });
      link.show(next);
    },
    replace(other) {
      fillIn(other);
      link.show(other);
    },
  };
}

'use client';

import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { LANGUAGE_NAMES, LANGUAGES, type LanguageName } from '@/lib/check/languages';
import { Select } from '../lab/panel/choices';
import { openDraft } from '../site/drafts';

/** The reader's language, for commands, hints and an exported project. */
const draft = openDraft<LanguageName>('exercise.language', 'typescript');

export const useLanguage = (): LanguageName => useStore(draft);

export function LanguageSelect(): ReactNode {
  return (
    <Select
      label="Language"
      value={useLanguage()}
      options={LANGUAGE_NAMES}
      format={(name) => LANGUAGES[name].label}
      onChange={(name) => draft.setState(name, true)}
    />
  );
}

export function InLanguage({
  name,
  children,
}: {
  name: LanguageName;
  children: ReactNode;
}): ReactNode {
  return useLanguage() === name && <div className="stack">{children}</div>;
}

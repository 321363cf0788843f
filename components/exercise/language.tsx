'use client';

import { useEffect, type ReactNode } from 'react';
import { create } from 'zustand';
import type { LanguageName } from '@/lib/check/languages';
import { useDraft } from '../site/drafts';
import styles from './exercise.module.css';
import { LanguageSelect } from './language-select';

export const useLanguage = create<LanguageName>(() => 'typescript');

/** A page has one of these, which sets the language of its commands and its hints. */
export function LanguageChoice(): ReactNode {
  const [language, setLanguage] = useDraft<LanguageName>('exercise.language', 'typescript');
  useEffect(() => useLanguage.setState(language, true), [language]);
  return <LanguageSelect value={language} onChange={setLanguage} />;
}

export function InLanguage({
  name,
  children,
}: {
  name: LanguageName;
  children: ReactNode;
}): ReactNode {
  return useLanguage() === name && <div className={styles.inLanguage}>{children}</div>;
}

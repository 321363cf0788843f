import type { ReactNode } from 'react';
import { LANGUAGE_NAMES, LANGUAGES, type LanguageName } from '@/lib/check/languages';
import { Select } from '../lab/panel/choices';

interface Props {
  value: LanguageName;
  onChange: (language: LanguageName) => void;
}

export function LanguageSelect({ value, onChange }: Props): ReactNode {
  return (
    <Select
      label="Language"
      value={value}
      options={LANGUAGE_NAMES}
      format={(name) => LANGUAGES[name].label}
      onChange={onChange}
    />
  );
}

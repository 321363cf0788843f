import { EXERCISE_NAMES, type ExerciseName } from '../../../check/exercises';
import { LANGUAGE_NAMES, type LanguageName } from '../../../check/languages';

const LANGUAGE_ALIASES = new Map([
  ['ts', 'typescript'],
  ['py', 'python'],
  ['golang', 'go'],
]);

/** Takes an exercise's name, title or number. */
export function exerciseNamed(text: string): ExerciseName {
  const typed = text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');
  const found = EXERCISE_NAMES.find((name, index) => typed === name || Number(typed) === index + 1);
  if (found) return found;
  throw new Error(`There is no exercise “${text}”. They are: ${EXERCISE_NAMES.join(', ')}.`);
}

export function languageNamed(text: string): LanguageName {
  const typed = text.trim().toLowerCase();
  const found = LANGUAGE_NAMES.find((name) => name === (LANGUAGE_ALIASES.get(typed) ?? typed));
  if (found) return found;
  throw new Error(
    `There is no starter in “${text}”. Choose ${LANGUAGE_NAMES.join(', ')}. The checker itself takes a worker in any language.`,
  );
}

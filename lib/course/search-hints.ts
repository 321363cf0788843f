import { z } from 'zod';
import type { Mention } from './lesson';
import { filledText as text, type YamlBlock } from './yaml-block';

const word = text.regex(/^[\p{L}\p{N}]+$/u, 'a synonym is one word; a phrase goes in the glossary');
/** A subject that the course does not teach, and the phrases that ask for it. */
const otherSubject = z.union([
  text.transform((name) => ({ name, phrases: [name] })),
  z.strictObject({ name: text, phrases: z.array(text).min(1) }),
]);
const hintsSchema = z.strictObject({
  synonyms: z.array(z.array(word).min(2)).default([]),
  otherSubjects: z.array(otherSubject).default([]),
  /** Hidden words that lead to a section or an exercise, by its link. */
  keywords: z.record(text, z.array(text)).default({}),
  pages: z
    .array(z.strictObject({ href: text, title: text, text, aka: z.array(text).default([]) }))
    .default([]),
});

/** What search needs to be told, as it cannot be derived from the lessons. */
export type SearchHints = z.output<typeof hintsSchema>;

export function readSearchHints(yaml: YamlBlock): { searchHints: SearchHints; links: Mention[] } {
  const searchHints = yaml.parse(hintsSchema);
  const { pages, keywords } = searchHints;
  const links = [
    ...pages.map(({ href }, at) => ({ value: href, line: yaml.lineAt(['pages', at, 'href']) })),
    ...Object.keys(keywords).map((value) => ({ value, line: yaml.lineAt(['keywords', value]) })),
  ];
  return { searchHints, links };
}

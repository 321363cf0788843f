import { slug } from 'github-slugger';
import { z } from 'zod';
import type { Mention } from './lesson';
import { filledText, type YamlBlock } from './yaml-block';

const texts = z.array(filledText).default([]);
const termSchema = z.strictObject({
  term: filledText,
  also: texts,
  /** The slugs of lessons in which the word means something else. */
  except: texts,
  definition: filledText,
  see: filledText,
  /** True synonyms, which are shown as its other names. */
  aka: texts,
  /** Setting names, by the client or part of Kafka that has them. */
  settings: z.record(filledText, z.array(filledText).min(1)).default({}),
  symptoms: texts,
  errors: texts,
  /** Words that lead search to it, and are never shown. */
  keywords: texts,
});

export type Term = z.output<typeof termSchema> & { id: string };

export function readGlossary(yaml: YamlBlock): { terms: Term[]; links: Mention[] } {
  const terms = yaml.parse(z.array(termSchema)).map((term) => ({ id: slug(term.term), ...term }));
  const ids = terms.map(({ id }) => id);
  const repeat = ids.findIndex((id, index) => ids.indexOf(id) < index);
  if (repeat >= 0) throw yaml.mistakeAt([repeat, 'term'], 'this term is defined twice');
  const links = terms.map(({ see }, index) => ({ value: see, line: yaml.lineAt([index, 'see']) }));
  return { terms: terms.sort((a, b) => a.term.localeCompare(b.term, 'en')), links };
}

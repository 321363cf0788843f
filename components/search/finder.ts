import type { SearchDocument, SearchIndex } from '@/lib/course/search-documents';
import { errorIn } from './log-line';
import { createRanker } from './ranking';
import { snippetOf } from './snippet';
import { wordsOf } from './words';

const MAX_HITS = 8;
/** A hit that scores under this share of the best one is noise beside it. */
const LEAST_SCORE = 0.03;
/** Beside a subject that is not taught, fewer words than this are no question of their own. */
const LEAST_OTHER_WORDS = 3;

export interface Hit extends Pick<SearchDocument, 'href' | 'title' | 'place'> {
  /** Plain and matched pieces, in turn. */
  snippet: string[];
}

export interface SearchResult {
  hits: Hit[];
  /** The subjects that the query names and the course does not teach. */
  untaught: string[];
}

/** A phrase is not stemmed, or "Kafka connection" would be taken for Kafka Connect. */
function patternOf(phrases: string[]): RegExp {
  const forms = phrases.map((phrase) => phrase.split(/[^\p{L}\p{N}]+/u).join('.?'));
  return new RegExp(`(?<![\\p{L}\\p{N}])(${forms.join('|')})s?(?![\\p{L}\\p{N}])`, 'giu');
}

export function createFinder({
  documents,
  errors,
  synonyms,
  otherSubjects,
}: SearchIndex): (query: string) => SearchResult {
  const rank = createRanker(documents, synonyms);
  const subjects = otherSubjects.map(({ name, phrases }) => ({
    name,
    pattern: patternOf(phrases),
  }));

  return (query) => {
    const asked = errorIn(query, errors);
    const named = subjects.filter(({ pattern }) => asked.search(pattern) >= 0);
    const untaught = named.map(({ name }) => name);
    const rest = named.reduce((text, { pattern }) => text.replace(pattern, ' '), asked);
    if (named.length > 0 && wordsOf(rest).length < LEAST_OTHER_WORDS) return { hits: [], untaught };

    const { results, countMatches } = rank(rest);
    const hits = results
      .slice(0, MAX_HITS)
      .filter(({ score }) => score > LEAST_SCORE * results[0]!.score)
      .map(({ document: { href, title, place, sentences } }) => ({
        href,
        title,
        place,
        snippet: snippetOf(sentences, countMatches),
      }));
    return { hits, untaught };
  };
}

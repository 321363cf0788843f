import { group, max, pairs, rollup, sort } from 'd3-array';
import MiniSearch, { type SearchOptions } from 'minisearch';
import type { SearchDocument } from '@/lib/course/search-documents';
import { createSpeller } from './spelling';
import { stemOf, wordsOf } from './words';

/** The passage that teaches an idea comes before the places that repeat it. */
const KIND_BOOSTS = { section: 1, page: 1, definition: 0.35, summary: 0.4, card: 0.4, links: 0.2 };
/** A section that is long, or has many keywords, is no less about each, so its length counts little. */
const DOCUMENT_SCORING = {
  boost: { labelTerms: 1.5, allTerms: 1 },
  bm25: { k: 2, b: 0.3, d: 0.2 },
};
/** A label is a title, a name or a keyword. One that holds the query beats the same words scattered. */
const LABEL_SCORING = { boost: { terms: 2, whole: 4 }, bm25: { k: 1.2, b: 0.5, d: 0 } };
/** This begins the term that synonyms share. A word's own stem counts too, so the word typed wins. */
const MEANING = '~';
const MEANING_BOOST = 2;
/** Kafka's name and a reader's own figures say little about what is asked, except in a phrase. */
const WEAK_TERM = /^~?(kafka|\d\d?)$/;
const WEAK_BOOST = 0.1;

function boostTerm(term: string): number {
  if (WEAK_TERM.test(term)) return WEAK_BOOST;
  return term.startsWith(MEANING) ? MEANING_BOOST : 1;
}

/** Each two neighbours as one term, so that a phrase beats its words, and `hotkey` finds "hot key". */
const phrasesOf = (words: string[]): string[] =>
  pairs(words, (left, right) => stemOf(stemOf(left) + right));

const wholeOf = (words: string[]): string => `=${words.map(stemOf).join('')}`;

/** Each scored field of a row is its terms, with spaces between them. A row's id is its place in the list. */
function indexOf(rows: object[], scoring: SearchOptions): MiniSearch {
  const index = new MiniSearch({
    fields: Object.keys(scoring.boost ?? {}),
    tokenize: (terms) => terms.split(' '),
    searchOptions: { ...scoring, boostTerm },
  });
  index.addAll(rows.map((row, id) => ({ ...row, id })));
  return index;
}

export interface Ranking {
  /** The best comes first. */
  results: { document: SearchDocument; score: number }[];
  countMatches: (text: string) => number;
}

/** A document scores what MiniSearch gives it as a whole, plus what MiniSearch gives its best label. */
export function createRanker(
  documents: SearchDocument[],
  synonyms: string[][],
): (query: string) => Ranking {
  const synonymsByStem = group(
    synonyms.flatMap((words) => words.map((word) => ({ word, meaning: MEANING + words[0] }))),
    ({ word }) => stemOf(word),
  );
  const meaningsOf = (stem: string): string[] =>
    synonymsByStem.get(stem)?.map(({ meaning }) => meaning) ?? [MEANING + stem];
  const termsOf = (words: string[]): string[] => [
    ...words.map(stemOf).flatMap((stem) => [stem, ...meaningsOf(stem)]),
    ...phrasesOf(words),
  ];

  const entries = documents.map((document, id) => {
    const { title, place, sentences, names = [], keywords = [], answer = '' } = document;
    const labels = [title, ...names, ...keywords].map((text) => {
      const words = wordsOf(text);
      return { documentId: id, words, terms: termsOf(words).join(' '), whole: wholeOf(words) };
    });
    const words = wordsOf([place, ...sentences, answer].join(' '));
    const labelTerms = labels.map(({ terms }) => terms).join(' ');
    return { labels, words, labelTerms, allTerms: [labelTerms, ...termsOf(words)].join(' ') };
  });
  const labels = entries.flatMap((entry) => entry.labels);
  const documentIndex = indexOf(entries, DOCUMENT_SCORING);
  const labelIndex = indexOf(labels, LABEL_SCORING);
  const respell = createSpeller([
    ...[...entries, ...labels].flatMap(({ words }) => words),
    ...synonyms.flat(),
  ]);

  return (query) => {
    const words = respell(wordsOf(query), query === query.trimEnd());
    const terms = new Set([...termsOf(words), wholeOf(words)]);
    const search = (index: MiniSearch): { id: number; score: number }[] =>
      words.length > 0 ? index.search([...terms].join(' ')) : [];
    const bestLabelScores = rollup(
      search(labelIndex),
      (found) => max(found, ({ score }) => score),
      ({ id }) => labels[id]!.documentId,
    );
    const results = search(documentIndex).map(({ id, score }) => {
      const document = documents[id]!;
      return {
        document,
        score: KIND_BOOSTS[document.kind] * (score + (bestLabelScores.get(id) ?? 0)),
      };
    });
    return {
      results: sort(results, ({ score }) => -score),
      countMatches: (text) =>
        new Set(termsOf(wordsOf(text)).filter((term) => terms.has(term))).size,
    };
  };
}

import MiniSearch, { type SearchOptions } from 'minisearch';
import type { SearchDocument } from '@/lib/course/search-documents';

const MAX_HITS = 8;
const CHARS_BEFORE = 40;
const SNIPPET_CHARS = 150;

export interface Hit extends Pick<SearchDocument, 'id' | 'title' | 'place'> {
  /** Plain and matched pieces, in turn. */
  snippet: string[];
}

function snippetOf(text: string, words: string[]): string[] {
  const escaped = words.map((word) => word.replace(/[^\p{L}\p{N}]/gu, '\\$&'));
  const anyWord = (list: string[]): RegExp => new RegExp(`\\b(${list.join('|')})\\b`, 'i');
  // "of" in "head of line" would point at the wrong sentence.
  const telling = escaped.filter((word) => word.length > 2);
  const pattern = anyWord(telling.length > 0 ? telling : escaped);
  const start = text.lastIndexOf(' ', Math.max(0, text.search(pattern) - CHARS_BEFORE)) + 1;
  const end = text.indexOf(' ', start + SNIPPET_CHARS);
  const excerpt = end < 0 ? text.slice(start) : `${text.slice(start, end)} …`;
  return `${start > 0 ? '… ' : ''}${excerpt}`.split(pattern);
}

export function createFinder(documents: SearchDocument[]): (query: string) => Hit[] {
  const index = new MiniSearch<SearchDocument>({
    fields: ['title', 'teaches', 'text'],
    storeFields: ['title', 'place', 'text'],
    searchOptions: {
      prefix: (word) => word.length > 2,
      boost: { title: 2, teaches: 5 },
    },
  });
  index.addAll(documents);
  return (query) => {
    // Near spellings only when nothing matches as typed, or "head" would find every "read".
    const attempts: SearchOptions[] = [
      { combineWith: 'AND' },
      { combineWith: 'AND', fuzzy: 0.2 },
      { fuzzy: 0.2 },
    ];
    const results =
      attempts.map((options) => index.search(query, options)).find(({ length }) => length > 0) ??
      [];
    return results.slice(0, MAX_HITS).map((result) => {
      const { id, title, place, text } = result as unknown as SearchDocument;
      return { id, title, place, snippet: snippetOf(text, result.terms) };
    });
  };
}

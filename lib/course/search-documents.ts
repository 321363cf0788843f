import type { Course } from './types';

export interface SearchDocument {
  /** Its address. */
  id: string;
  title: string;
  /** The lesson that it is in. */
  place: string;
  /** The glossary terms that it teaches. */
  teaches: string;
  text: string;
}

export function searchDocuments({ lessons, terms }: Course): SearchDocument[] {
  const sections = lessons.flatMap(({ slug, number, title, description, sections }) =>
    sections.map(({ heading, text }) => {
      const id = `/lessons/${slug}${heading ? `#${heading.id}` : ''}`;
      return {
        id,
        title: heading?.text ?? title,
        place: heading ? title : `Lesson ${number}`,
        teaches: terms.flatMap(({ term, see }) => (see === id ? term : [])).join(', '),
        text: heading ? text : `${description} ${text}`,
      };
    }),
  );
  const definitions = terms.map(({ id, term, definition }) => ({
    id: `/glossary#${id}`,
    title: term,
    place: 'Glossary',
    teaches: '',
    text: definition,
  }));
  return [...sections, ...definitions];
}

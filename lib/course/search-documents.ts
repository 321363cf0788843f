import { numberOf } from '../check/exercises';
import type { Term } from './glossary';
import type { SearchHints } from './search-hints';
import { sectionsOf } from './sections';
import { parseMdx } from './syntax';
import type { Course, ExercisePage, Lesson } from './types';

export interface SearchDocument {
  kind: 'section' | 'page' | 'definition' | 'summary' | 'card' | 'links';
  href: string;
  title: string;
  /** The lesson or page that it is in. */
  place: string;
  /** A hit shows the one of these that fits the query best. */
  sentences: string[];
  /** What it is known by, such as the terms that it teaches. These count as much as its title. */
  names?: string[];
  /** What a reader might ask it, which is never shown. */
  keywords?: string[];
  /** A card's answer, which is never shown. */
  answer?: string;
}

export interface SearchIndex extends Pick<SearchHints, 'synonyms' | 'otherSubjects'> {
  documents: SearchDocument[];
  /** The glossary's error messages, for picking one out of a log line. */
  errors: string[];
}

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

const sentencesOf = (...passages: string[]): string[] =>
  passages.flatMap((text) => [...segmenter.segment(text)].map(({ segment }) => segment.trim()));

const settingsOf = ({ settings }: Term): string[] => [...new Set(Object.values(settings).flat())];

/** What the glossary says of a term, for a hit whose own prose does not use the words typed. */
function glossaryLinesOf(term: Term): string[] {
  const otherNames = term.aka.length > 0 ? ` (${term.aka.join(', ')})` : '';
  return [
    `${term.term}${otherNames}: ${term.definition}`,
    ...settingsOf(term).map((setting) => `Setting: ${setting}`),
    ...term.symptoms.map((symptom) => `Symptom: ${symptom}`),
    ...term.errors.map((error) => `Error: ${error}`),
  ];
}

function lessonDocuments(lesson: Lesson, terms: Term[]): SearchDocument[] {
  const path = `/lessons/${lesson.slug}`;
  return lesson.sections.flatMap(({ heading, passages, cardIds, drillCardIds }) => {
    const href = heading ? `${path}#${heading.id}` : path;
    const taught = terms.filter(({ see }) => see === href);
    const section: SearchDocument = {
      kind: heading?.id === 'further-reading' ? 'links' : 'section',
      href,
      title: heading?.text ?? lesson.title,
      place: heading ? lesson.title : `Lesson ${lesson.number}`,
      sentences: [
        ...sentencesOf(...(heading ? [] : [lesson.description, lesson.goal]), ...passages),
        ...taught.flatMap(glossaryLinesOf),
      ],
      names: [
        ...(heading ? [] : [`lesson ${lesson.number}`]),
        ...taught.flatMap((term) => [term.term, ...term.aka, ...settingsOf(term)]),
      ],
      keywords: taught.flatMap((term) => [...term.keywords, ...term.symptoms, ...term.errors]),
    };
    const cards = Object.entries(lesson.cardTexts)
      .filter(([id]) => cardIds.includes(id))
      .map(([id, { question, answer }]): SearchDocument => ({
        kind: 'card',
        href: drillCardIds.includes(id) ? href : `${path}#${id}`,
        title: 'Card',
        place: lesson.title,
        sentences: [question],
        names: [question],
        answer,
      }));
    return [section, ...cards];
  });
}

function sectionDocuments(
  kind: SearchDocument['kind'],
  path: string,
  place: string,
  sections: { heading: { id: string; text: string } | null; passages: string[] }[],
): SearchDocument[] {
  return sections.flatMap(({ heading, passages }) => {
    const sentences = sentencesOf(...passages);
    return heading
      ? { kind, href: `${path}#${heading.id}`, title: heading.text, place, sentences }
      : [];
  });
}

/** An exercise is one document, so that it does not crowd out the lesson that it rests on. */
function exerciseDocuments(page: ExercisePage): SearchDocument[] {
  const { name, path, title, description, goal, sections } = page;
  const place = name ? `Exercise ${numberOf(name)}` : 'Exercises';
  // The introduction is a reference, so each of its sections is a document too.
  const apart = name ? [] : sections.filter(({ heading }) => heading);
  const prose = sections.flatMap((section) => (apart.includes(section) ? [] : section.passages));
  const sentences = sentencesOf(description, goal, ...prose);
  return [
    { kind: 'page', href: path, title, place, names: [place], sentences },
    ...sectionDocuments('page', path, place, apart),
  ];
}

function summaryDocuments({ lessons, summarySource }: Course): SearchDocument[] {
  const tables = sectionsOf(parseMdx(summarySource));
  const answers = lessons.flatMap(({ slug, title, sayIt }) =>
    sayIt ? { heading: { id: slug, text: `${title}, in 30 seconds` }, passages: [sayIt] } : [],
  );
  return sectionDocuments('summary', '/summary', 'Summary', [...tables, ...answers]);
}

export function searchIndexOf(course: Course): SearchIndex {
  const { lessons, terms, searchHints } = course;
  const { pages, keywords, synonyms, otherSubjects } = searchHints;
  const otherPages = pages.map(({ href, title, text, aka }): SearchDocument => ({
    kind: 'page',
    href,
    title,
    place: '',
    sentences: [text],
    names: aka,
  }));
  const definitions = terms.map((term): SearchDocument => ({
    kind: 'definition',
    href: `/glossary#${term.id}`,
    title: term.term,
    place: 'Glossary',
    sentences: [term.definition],
    names: [...term.aka, ...settingsOf(term)],
  }));
  const documents = [
    ...lessons.flatMap((lesson) => lessonDocuments(lesson, terms)),
    ...course.exercises.flatMap(exerciseDocuments),
    ...otherPages,
    ...definitions,
    ...summaryDocuments(course),
  ];
  for (const [href, words] of Object.entries(keywords)) {
    const target = documents.find((document) => document.href === href);
    if (target) target.keywords = [...(target.keywords ?? []), ...words];
  }
  return { documents, errors: terms.flatMap(({ errors }) => errors), synonyms, otherSubjects };
}

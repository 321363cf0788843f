import { numberOf } from '../lab/check/exercises';
import { sectionsOf } from './sections';
import { parseMdx } from './syntax';
import type { Course, ExercisePage, Lesson, SearchHints, Term } from './types';

/** One way in which a reader might ask for a document. */
export interface Name {
  /** What sort of name it is, such as "Symptom". */
  label: string;
  text: string;
}

export interface SearchDocument {
  kind: 'section' | 'page' | 'definition' | 'summary' | 'card' | 'links';
  href: string;
  title: string;
  /** The lesson or page that it is in. */
  place: string;
  names: Name[];
  sentences: string[];
  /** A card's answer, which is searched and never shown. */
  answer?: string;
}

export interface SearchIndex extends Omit<SearchHints, 'pages'> {
  documents: SearchDocument[];
}

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

const sentencesOf = (...passages: string[]): string[] =>
  passages.flatMap((text) => [...segmenter.segment(text)].map(({ segment }) => segment.trim()));

const labelled = (label: string, texts: string[]): Name[] => texts.map((text) => ({ label, text }));

function namesOf({ term, aka, settings, symptoms, errors }: Term): Name[] {
  return [
    ...labelled(`Another name for ${term}`, aka),
    ...labelled(`Setting for ${term}`, [...new Set(Object.values(settings).flat())]),
    ...labelled('Symptom', symptoms),
    ...labelled('Error', errors),
  ];
}

function lessonDocuments(lesson: Lesson, terms: Term[]): SearchDocument[] {
  const path = `/lessons/${lesson.slug}`;
  return lesson.sections.flatMap(({ heading, passages, cardIds, drillCardIds }) => {
    const href = heading ? `${path}#${heading.id}` : path;
    const section: SearchDocument = {
      kind: heading?.id === 'further-reading' ? 'links' : 'section',
      href,
      title: heading?.text ?? lesson.title,
      place: heading ? lesson.title : `Lesson ${lesson.number}`,
      names: terms
        .filter(({ see }) => see === href)
        .flatMap((term) => [
          ...labelled('Teaches', [term.term]),
          ...namesOf(term),
          ...labelled(`Definition of ${term.term}`, sentencesOf(term.definition)),
        ]),
      sentences: sentencesOf(...(heading ? [] : [lesson.description, lesson.goal]), ...passages),
    };
    const cards = Object.entries(lesson.cardTexts)
      .filter(([id]) => cardIds.includes(id))
      .map(([id, { question, answer }]): SearchDocument => ({
        kind: 'card',
        href: drillCardIds.includes(id) ? href : `${path}#${id}`,
        title: 'Card',
        place: lesson.title,
        names: [],
        sentences: [question],
        answer,
      }));
    return [section, ...cards];
  });
}

/** A page is one document, so that an exercise does not crowd out the lesson that it rests on. */
function exerciseDocuments({
  name,
  path,
  title,
  description,
  goal,
  sections,
}: ExercisePage): SearchDocument[] {
  const common = {
    kind: 'page',
    place: name ? `Exercise ${numberOf(name)}` : 'Exercises',
  } as const;
  const names = labelled('Also known as', name ? [`exercise ${numberOf(name)}`] : ['exercises']);
  const parts = sections.flatMap(({ heading, passages }) =>
    heading && !name
      ? [
          {
            ...common,
            href: `${path}#${heading.id}`,
            title: heading.text,
            names: [],
            sentences: sentencesOf(...passages),
          },
        ]
      : [],
  );
  return [
    { ...common, href: path, title, names, sentences: sentencesOf(description, goal) },
    ...parts,
  ];
}

function summaryDocuments({ lessons, summarySource }: Course): SearchDocument[] {
  const tables = sectionsOf(parseMdx(summarySource)).flatMap(({ heading, passages }) =>
    heading ? { id: heading.id, title: heading.text, passages } : [],
  );
  const answers = lessons.flatMap(({ slug, title, sayIt }) =>
    sayIt ? { id: slug, title: `${title}, in 30 seconds`, passages: [sayIt] } : [],
  );
  return [...tables, ...answers].map(({ id, title, passages }) => ({
    kind: 'summary',
    href: `/summary#${id}`,
    title,
    place: 'Summary',
    names: [],
    sentences: sentencesOf(...passages),
  }));
}

export function searchIndexOf(course: Course): SearchIndex {
  const {
    lessons,
    terms,
    searchHints: { pages, ...hints },
  } = course;
  const otherPages = pages.map(({ href, title, text, aka }): SearchDocument => ({
    kind: 'page',
    href,
    title,
    place: '',
    names: labelled('Also known as', aka),
    sentences: [text],
  }));
  const definitions = terms.map((term): SearchDocument => ({
    kind: 'definition',
    href: `/glossary#${term.id}`,
    title: term.term,
    place: 'Glossary',
    names: namesOf(term),
    sentences: [term.definition],
  }));
  return {
    documents: [
      ...lessons.flatMap((lesson) => lessonDocuments(lesson, terms)),
      ...course.exercises.flatMap(exerciseDocuments),
      ...otherPages,
      ...definitions,
      ...summaryDocuments(course),
    ],
    ...hints,
  };
}

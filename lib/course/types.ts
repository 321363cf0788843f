import type { ExerciseName } from '../check/exercises';
import type { Scenario } from '../lab/scenario';
import type { Unit } from '../lab/format';

export interface ChoiceOption {
  /** Plain text, by which a stored answer finds its option again. */
  text: string;
  html: string;
  explanationHtml: string;
  isCorrect: boolean;
}

export interface ChoiceCard {
  kind: 'choice';
  id: string;
  questionHtml: string;
  options: ChoiceOption[];
}

export interface RecallCard {
  kind: 'recall';
  id: string;
  questionHtml: string;
  answerHtml: string;
}

export type Card = ChoiceCard | RecallCard;

export interface CardText {
  question: string;
  answer: string;
}

export interface GuessSpec {
  question: string;
  measurement: string;
  unit: Unit;
  options: number[];
}

export interface LabSpec<Of extends Scenario = Scenario> {
  id: string;
  title: string;
  scenario: Of;
  guess?: GuessSpec;
  /** What to ask of the reader, by the id that the lab reports. */
  tasks: Record<string, string>;
  charts: 'open' | 'closed';
  adjustable: boolean;
  /** From the lab's definition, which a page cannot afford to load. */
  needsOwnBroker: boolean;
  /** The lab whose recording this one can play, if there is one. */
  recordingId: string | null;
  /** How long that recording is, which is about how long the lab takes. */
  durationMs: number | null;
}

export interface Excerpt {
  file: string;
  code: string;
}

/** A PNG file beside a lesson. */
export interface Picture {
  path: string;
  /** Its file name under `/images`. */
  name: string;
  width: number;
  height: number;
}

export interface Heading {
  id: string;
  text: string;
  depth: number;
}

export interface Section {
  /** Null for the opening of a lesson. */
  heading: Heading | null;
  /** Its prose, a paragraph or table row at a time, without what a reader is asked to recall. */
  passages: string[];
  cardIds: string[];
  /** Those of its cards that a drill hides until it is done. */
  drillCardIds: string[];
}

export interface Term {
  id: string;
  term: string;
  also: string[];
  /** The slugs of lessons in which the word means something else. */
  except: string[];
  definition: string;
  see: string;
  /** True synonyms, which are shown as its other names. */
  aka: string[];
  /** Setting names, by the client or part of Kafka that has them. */
  settings: Record<string, string[]>;
  symptoms: string[];
  errors: string[];
  /** Words that lead search to it, and are never shown. */
  keywords: string[];
}

/** A subject that the course does not teach, and the phrases that ask for it. */
export interface OtherSubject {
  name: string;
  phrases: string[];
}

/** What search needs to be told, as it cannot be derived from the lessons. */
export interface SearchHints {
  synonyms: string[][];
  otherSubjects: OtherSubject[];
  /** Hidden words that lead to a section or an exercise, by its link. */
  keywords: Record<string, string[]>;
  pages: { href: string; title: string; text: string; aka: string[] }[];
}

export interface ExercisePage {
  /** Null for the introduction. */
  name: ExerciseName | null;
  path: string;
  title: string;
  description: string;
  goal: string;
  source: string;
  sections: Section[];
}

export interface Course {
  lessons: Lesson[];
  exercises: ExercisePage[];
  terms: Term[];
  searchHints: SearchHints;
  summarySource: string;
}

export interface Lesson {
  dir: string;
  slug: string;
  number: number;
  title: string;
  description: string;
  goal: string;
  readingMinutes: number;
  source: string;
  sections: Section[];
  /** Its 30-second answer, as plain text. */
  sayIt: string;
  cards: Card[];
  /** Each card as plain text, by its id. The answer of a choice card is all of its options. */
  cardTexts: Record<string, CardText>;
  labs: LabSpec[];
  /** By `from`, as written in the tag. */
  excerpts: Record<string, Excerpt>;
  /** SVG markup by file name. */
  diagrams: Record<string, string>;
  /** By the `src` that the lesson gives. */
  pictures: Record<string, Picture>;
}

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
}

export interface Excerpt {
  file: string;
  code: string;
}

export interface Heading {
  id: string;
  text: string;
  depth: number;
}

export interface Lesson {
  slug: string;
  number: number;
  title: string;
  description: string;
  goal: string;
  readingMinutes: number;
  source: string;
  headings: Heading[];
  cards: Card[];
  labs: LabSpec[];
  /** By `from`, as written in the tag. */
  excerpts: Record<string, Excerpt>;
  /** SVG markup by file name. */
  diagrams: Record<string, string>;
}

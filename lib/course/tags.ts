import type { MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx';
import { Mistake } from './mistakes';

export type Tag = MdxJsxFlowElement | MdxJsxTextElement;

/** Every tag that a lesson may use, with its attributes. All attributes are required. */
export const TAG_ATTRIBUTES = {
  Urgent: [],
  Bulk: [],
  Aside: ['title'],
  SayIt: [],
  Diagram: ['src', 'alt'],
  Model: ['name'],
  Folded: ['title'],
  Code: ['from'],
  Choice: ['id'],
  Recall: ['id'],
  Lab: ['id', 'title'],
  KeyWorkbench: [],
  Drill: ['question'],
  Point: [],
} as const;

export type TagName = keyof typeof TAG_ATTRIBUTES;

/** The same, for an exercise's page. */
export const EXERCISE_TAG_ATTRIBUTES = {
  Urgent: [],
  Bulk: [],
  Aside: ['title'],
  ExerciseList: [],
  Commands: [],
  Rules: [],
  Clocks: [],
  InLanguage: ['name'],
  Code: ['from'],
  Check: [],
  Hint: ['title'],
  Solution: [],
} as const;

export type ExerciseTagName = keyof typeof EXERCISE_TAG_ATTRIBUTES;

const INLINE_TAGS = ['Urgent', 'Bulk'];

export function attribute(tag: Tag, name: string): string {
  const found = tag.attributes.find((entry) => 'name' in entry && entry.name === name);
  if (typeof found?.value !== 'string' || found.value.trim() === '') {
    throw new Mistake(tag, `<${tag.name}> needs ${name}="…"`);
  }
  if (name === 'id' && !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(found.value)) {
    throw new Mistake(tag, `the id "${found.value}" must be lower-case words joined by "-"`);
  }
  return found.value;
}

export function checkTag<Name extends string>(
  tag: Tag,
  tags: Record<Name, readonly string[]>,
): Name {
  if (!tag.name || !Object.hasOwn(tags, tag.name)) {
    const known = Object.keys(tags).join(', ');
    throw new Mistake(tag, `unknown tag <${tag.name ?? ''}>; the tags are ${known}`);
  }
  const name = tag.name as Name;
  if (tag.type === 'mdxJsxTextElement' && !INLINE_TAGS.includes(name)) {
    throw new Mistake(tag, `<${name}> and </${name}> must each stand on a line of their own`);
  }
  const allowed = tags[name];
  for (const entry of tag.attributes) {
    if (!('name' in entry && allowed.includes(entry.name))) {
      throw new Mistake(tag, `<${name}> has no attribute ${'name' in entry ? entry.name : '{…}'}`);
    }
  }
  for (const required of allowed) attribute(tag, required);
  return name;
}

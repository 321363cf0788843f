import GithubSlugger from 'github-slugger';
import type { Nodes, Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { SKIP, visit } from 'unist-util-visit';
import type { Heading, Section } from './types';

const isTag = (node: Nodes, ...names: string[]): boolean =>
  node.type === 'mdxJsxFlowElement' && names.includes(node.name ?? '');

const isBlockOfText = ({ type }: Nodes): boolean => type === 'paragraph' || type === 'tableCell';

/** Blank if it is missing, which the check of the tag itself reports. */
function valueOf(node: Nodes, name: string): string {
  const attributes = node.type === 'mdxJsxFlowElement' ? node.attributes : [];
  const value = attributes.find((entry) => 'name' in entry && entry.name === name)?.value;
  return typeof value === 'string' ? value : '';
}

export function proseOf(...roots: Nodes[]): string {
  const blocks: string[] = [];
  for (const root of roots)
    visit(root, (node) => void (isBlockOfText(node) && blocks.push(toString(node))));
  return blocks.join(' ').replace(/\s+/g, ' ');
}

const emptySection = (heading: Heading | null): Section => ({
  heading,
  passages: [],
  cardIds: [],
  drillCardIds: [],
});

/** Cuts a lesson at its headings, for the contents, for search, and for a card's way back. */
export function sectionsOf(tree: Root): Section[] {
  const slugger = new GithubSlugger();
  let section = emptySection(null);
  const sections = [section];
  visit(tree, (node, _index, parent) => {
    if (node.type === 'heading') {
      const text = toString(node);
      section = emptySection({ id: slugger.slug(text), text, depth: node.depth });
      sections.push(section);
    } else if (isTag(node, 'Choice', 'Recall')) {
      section.cardIds.push(valueOf(node, 'id'));
      if (parent && isTag(parent, 'Drill')) section.drillCardIds.push(valueOf(node, 'id'));
    } else if (node.type === 'tableRow') {
      section.passages.push(node.children.map((cell) => proseOf(cell)).join(' · '));
    } else {
      const label = valueOf(node, 'title') || valueOf(node, 'question');
      const passage = node.type === 'paragraph' ? proseOf(node) : label;
      if (passage) section.passages.push(passage);
    }
    const isApart = isTag(node, 'Choice', 'Recall', 'Point', 'SayIt', 'Hint');
    return isApart || node.type === 'footnoteDefinition' ? SKIP : undefined;
  });
  return sections;
}

import GithubSlugger from 'github-slugger';
import type { Nodes, Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { SKIP, visit } from 'unist-util-visit';
import type { Section } from './types';

const isCard = (node: Nodes): boolean =>
  node.type === 'mdxJsxFlowElement' && ['Choice', 'Recall'].includes(node.name ?? '');

const isBlockOfText = ({ type }: Nodes): boolean => type === 'paragraph' || type === 'tableCell';

/** Blank if it is missing, which the check of the tag itself reports. */
function valueOf(node: Nodes, name: string): string {
  const attributes = node.type === 'mdxJsxFlowElement' ? node.attributes : [];
  const value = attributes.find((entry) => 'name' in entry && entry.name === name)?.value;
  return typeof value === 'string' ? value : '';
}

export function proseOf(root: Nodes): string {
  const blocks: string[] = [];
  visit(root, (node) => void (isBlockOfText(node) && blocks.push(toString(node))));
  return blocks.join(' ').replace(/\s+/g, ' ');
}

/** Cuts a lesson at its headings, for the contents, for search, and for a card's way back. */
export function sectionsOf(tree: Root): Section[] {
  const slugger = new GithubSlugger();
  let section: Section = { heading: null, text: '', cardIds: [] };
  const sections = [section];
  visit(tree, (node) => {
    if (node.type === 'heading') {
      const text = toString(node);
      section = {
        heading: { id: slugger.slug(text), text, depth: node.depth },
        text: '',
        cardIds: [],
      };
      sections.push(section);
    } else if (isCard(node)) {
      section.cardIds.push(valueOf(node, 'id'));
    } else {
      const text = isBlockOfText(node) ? proseOf(node) : valueOf(node, 'title');
      section.text = `${section.text} ${text}`.trim();
    }
    return isCard(node) || node.type === 'footnoteDefinition' ? SKIP : undefined;
  });
  return sections;
}

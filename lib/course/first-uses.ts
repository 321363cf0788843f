import type { Parents, PhrasingContent, Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import type { Term } from './glossary';

/** Tags whose text is the lesson's own prose. A card would give its answer away. */
const PROSE_TAGS = ['Aside', 'SayIt'];
const PROSE_NODES = ['root', 'paragraph', 'list', 'listItem', 'blockquote', 'strong', 'emphasis'];

const normalise = (words: string): string => words.toLowerCase().replace(/\s+/g, ' ');

function termTag({ id }: Term, words?: string): PhrasingContent {
  return {
    type: 'mdxJsxTextElement',
    name: 'Term',
    attributes: [{ type: 'mdxJsxAttribute', name: 'id', value: id }],
    children: words ? [{ type: 'text', value: words }] : [],
  };
}

/**
 * Wraps the first use of each term in a `Term` tag, and returns the terms used. A first use inside
 * a link keeps its link, and gets an empty tag after it.
 */
export function markFirstUses(tree: Root, terms: Term[]): Term[] {
  const termsByForm = new Map(
    terms.flatMap((term) => [term.term, ...term.also].map((form) => [normalise(form), term])),
  );
  // Longest first, so that "consumer group" is not taken for "consumer".
  const forms = [...termsByForm.keys()]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[^\w ]/g, '\\$&').replaceAll(' ', '\\s+'));
  const anyForm = new RegExp(`(?<![\\w-])(${forms.join('|')})(?![\\w-])`, 'i');
  const used = new Set<Term>();

  function claim(words: string): Term | null {
    const term = termsByForm.get(normalise(words));
    if (!term || used.has(term)) return null;
    used.add(term);
    return term;
  }

  function mark(parent: Parents): void {
    parent.children = parent.children.flatMap((node): (typeof node | PhrasingContent)[] => {
      if (node.type === 'text') {
        return node.value.split(anyForm).map((value) => {
          const term = claim(value);
          return term ? termTag(term, value) : { type: 'text', value };
        });
      }
      if (node.type === 'link' && !/^https?:/.test(node.url)) {
        const term = claim(anyForm.exec(toString(node))?.[0] ?? '');
        return term ? [node, termTag(term)] : [node];
      }
      const isProseTag = node.type === 'mdxJsxFlowElement' && PROSE_TAGS.includes(node.name ?? '');
      if ('children' in node && (isProseTag || PROSE_NODES.includes(node.type))) mark(node);
      return [node];
    });
  }

  if (terms.length > 0) mark(tree);
  return [...used];
}

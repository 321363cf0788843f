import { toHtml } from 'hast-util-to-html';
import type { ListItem, RootContent } from 'mdast';
import { toHast } from 'mdast-util-to-hast';
import { toString } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { siteUrl } from '../lab/site-url';
import { Mistake } from './mistakes';
import { proseOf } from './sections';
import { attribute, type Tag } from './tags';
import type { Card, CardText, ChoiceOption } from './types';

/** A card is plain Markdown, so that it can be shown away from its lesson. */
function htmlOf(children: RootContent[]): string {
  const root = { type: 'root' as const, children };
  visit(root, (node) => {
    if (node.type.startsWith('mdx') || node.type.startsWith('footnote')) {
      throw new Mistake(node, 'a card holds plain Markdown, without tags or footnotes');
    }
    if (node.type === 'image') throw new Mistake(node, 'a card holds no picture');
    if (node.type === 'link' && node.url.startsWith('#')) {
      throw new Mistake(node, 'a card is also shown in review, so its links start with /lessons/');
    }
  });
  const html = toHast(root);
  visit(html, 'element', ({ properties }) => {
    if (typeof properties.href === 'string') properties.href = siteUrl(properties.href);
  });
  return toHtml(html);
}

function readOption(item: ListItem): ChoiceOption {
  const [label, ...explanation] = item.children;
  if (typeof item.checked !== 'boolean' || label?.type !== 'paragraph') {
    throw new Mistake(item, 'an option starts with "- [ ]", or with "- [x]" if it is right');
  }
  if (explanation.length === 0) {
    throw new Mistake(item, 'an option needs an indented paragraph that explains it');
  }
  return {
    text: toString(label).replace(/\s+/g, ' '),
    html: htmlOf(label.children),
    explanationHtml: htmlOf(explanation),
    isCorrect: item.checked,
  };
}

function readChoice(tag: Tag, question: RootContent[], [list]: RootContent[]): Card {
  if (question.length === 0 || list?.type !== 'list' || list.children.length < 2) {
    throw new Mistake(tag, '<Choice> holds a question, then a list of two or more options');
  }
  const options = list.children.map(readOption);
  if (options.filter(({ isCorrect }) => isCorrect).length !== 1) {
    throw new Mistake(list, 'mark exactly one option as right, with "- [x]"');
  }
  if (new Set(options.map(({ text }) => text)).size < options.length) {
    throw new Mistake(list, 'two options have the same text');
  }
  return { kind: 'choice', id: attribute(tag, 'id'), questionHtml: htmlOf(question), options };
}

function readRecall(tag: Tag, question: RootContent[], [, ...answer]: RootContent[]): Card {
  if (question.length === 0 || answer.length === 0) {
    throw new Mistake(tag, '<Recall> holds a question, "---" between blank lines, then the answer');
  }
  const [questionHtml, answerHtml] = [htmlOf(question), htmlOf(answer)];
  return { kind: 'recall', id: attribute(tag, 'id'), questionHtml, answerHtml };
}

export function readCard(tag: Tag): { card: Card; text: CardText } {
  const { name, children } = tag;
  const cut = name === 'Choice' ? -1 : children.findIndex(({ type }) => type === 'thematicBreak');
  const [question, answer] = [children.slice(0, cut), children.slice(cut)];
  const card = (name === 'Choice' ? readChoice : readRecall)(tag, question, answer);
  return { card, text: { question: proseOf(...question), answer: proseOf(...answer) } };
}

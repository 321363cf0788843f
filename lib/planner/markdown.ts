import type { Rollout, Step } from './rollout';

/** The reader's words as a code span, the one place where Markdown acts on nothing. */
export function verbatim(words: string): string {
  const longestRun = Math.max(0, ...(words.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return `${fence}${padding}${words.replace(/\s+/g, ' ')}${padding}${fence}`;
}

export function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function numbered(steps: Step[]): string {
  const spell = (piece: Step[number]): string =>
    typeof piece === 'string' ? piece : verbatim(piece.verbatim);
  return steps.map((step, index) => `${index + 1}. ${step.map(spell).join('')}`).join('\n');
}

export function rolloutSections({ out, back }: Rollout): string {
  return ['## To roll out', numbered(out), '## To roll back', numbered(back)].join('\n\n');
}

/** Pages keep a number and its unit together with a space that does not belong in a file. */
export function withPlainSpaces(text: string): string {
  return text.replace(/(?<=\d)\u00a0(?=(ms|s|min|h)\b)/g, ' ');
}

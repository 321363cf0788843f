import { median } from 'd3-array';

export type Figures = Record<string, number>;

export type Target = { atLeast: number } | { atMost: number };

export interface Benchmark {
  /** One round. The report is the median of each figure over the rounds. */
  measure(): Promise<Figures>;
  targets: Record<string, Target>;
  rounds?: number;
  /** Filled by `measure`. The first row of each is its head. */
  tables?: string[][][];
}

export function known(value: number | null | undefined): number {
  if (typeof value !== 'number') throw new Error('A figure was not measured.');
  return value;
}

export function medians(rounds: Figures[]): Figures {
  const middle = (name: string): number =>
    Number(known(median(rounds, (round) => known(round[name]))).toPrecision(4));
  return Object.fromEntries(Object.keys(rounds[0] ?? {}).map((name) => [name, middle(name)]));
}

export function meets(value: number, target: Target): boolean {
  return 'atLeast' in target ? value >= target.atLeast : value <= target.atMost;
}

export function formatTable(figures: Figures, targets: Benchmark['targets']): string {
  const rows = Object.entries(figures).map(([name, value]) => {
    const start = name.padEnd(30) + String(value).padStart(9);
    const target = targets[name];
    if (!target) return start;
    const bound = 'atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
    return `${start}   ${bound.padEnd(16)}${meets(value, target) ? 'met' : 'MISSED'}`;
  });
  return rows.join('\n');
}

export function toMarkdown([head = [], ...rows]: string[][]): string {
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

import { Argument, Command } from 'commander';
import {
  formatTable,
  known,
  medians,
  meets,
  toMarkdown,
  type Benchmark,
  type Figures,
} from './report';

const ROUNDS = 3;

const BENCHMARKS: Record<string, () => Promise<{ benchmark: Benchmark }>> = {
  lanes: () => import('./lanes'),
  labs: () => import('./labs'),
  designs: () => import('./designs'),
  classroom: () => import('./classroom'),
  workbench: () => import('./workbench'),
  review: () => import('./review'),
  page: () => import('./page'),
};

async function report(name: string, { json }: { json?: boolean }): Promise<void> {
  const loaded = await BENCHMARKS[name]?.();
  if (!loaded) return;
  const { benchmark } = loaded;
  const rounds: Figures[] = [];
  const roundCount = benchmark.rounds ?? ROUNDS;
  while (rounds.length < roundCount) {
    if (!json) console.error(`Round ${rounds.length + 1} of ${roundCount}`);
    rounds.push(await benchmark.measure());
  }
  const figures = medians(rounds);
  if (!json) for (const table of benchmark.tables ?? []) console.log(`${toMarkdown(table)}\n`);
  console.log(json ? JSON.stringify(figures) : formatTable(figures, benchmark.targets));
  const isMet = Object.entries(benchmark.targets).every(([figure, target]) =>
    meets(known(figures[figure]), target),
  );
  if (!isMet && !json) process.exitCode = 1;
}

await new Command('npm run bench --')
  .addArgument(new Argument('<benchmark>').choices(Object.keys(BENCHMARKS)))
  .option('--json', 'print only one object of figures')
  .action(report)
  .parseAsync();

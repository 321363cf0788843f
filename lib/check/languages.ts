export interface Language {
  label: string;
  /** Run once, in the worker's folder. */
  setUp: string;
  /** Starts the worker from its source, so that an edit needs no other step. */
  command: string;
  /** The file that a reader edits. */
  source: string;
  /** What the commands above leave in the folder. */
  generated: string[];
}

export const LANGUAGES = {
  typescript: {
    label: 'TypeScript',
    setUp: 'npm install',
    command: 'node --import tsx worker.ts',
    source: 'worker.ts',
    generated: ['node_modules'],
  },
  python: {
    label: 'Python',
    setUp: 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt',
    command: '.venv/bin/python worker.py',
    source: 'worker.py',
    generated: ['.venv', '__pycache__'],
  },
  go: {
    label: 'Go',
    setUp: 'go build',
    command: 'go run .',
    source: 'main.go',
    generated: ['worker'],
  },
  java: {
    label: 'Java',
    setUp: 'mvn -q compile',
    command: 'mvn -q compile exec:java',
    source: 'src/main/java/lanes/Worker.java',
    generated: ['target'],
  },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as LanguageName[];

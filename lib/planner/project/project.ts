import { strToU8, zipSync } from 'fflate';
import { LANGUAGES, type LanguageName } from '../../check/languages';
import { plural } from '../../lab/format';
import { headlineOf, marginOf } from '../advice';
import { rolloutSections, verbatim, withPlainSpaces } from '../markdown';
import { topicsOf, type Names } from '../names';
import type { Plan } from '../plan';
import { rolloutOf } from '../rollout';
import { allowanceWorking } from '../working';
import { alertFiles } from './alert-rules';
import { settingsFile } from './settings-file';
import { createTopicCommands } from './topic-commands';

export type Files = Record<string, string>;

interface ReadmeFacts {
  build: string;
  run: string;
  providerFile: string;
  producer: string;
  caveat?: string;
}

export const SHIPPING: Record<LanguageName, ReadmeFacts> = {
  typescript: {
    build: LANGUAGES.typescript.setUp,
    run: LANGUAGES.typescript.command,
    providerFile: 'provider.ts',
    producer: '`Mailer` in `producer.ts`, with `send` and `sendAll`',
    caveat: [
      '## KafkaJS is unmaintained',
      'Its last release, 2.2.4, is from 2023. `codecs.ts` and `kafkajs-fixes.ts` add what it lacks, and rely on that exact version. Plan a move to `@confluentinc/kafka-javascript`, which has a KafkaJS-style API and a rebalance callback, or to `@platformatic/kafka`. Those two files then go, and `kafka.ts`, `lane.ts` and `replay.ts` change most. Run the checker afterwards.',
    ].join('\n\n'),
  },
  python: {
    build: LANGUAGES.python.setUp,
    run: LANGUAGES.python.command,
    providerFile: 'provider.py',
    producer: '`Mailer` in `producer.py`, with `send` and `send_all`',
  },
  go: {
    build: 'go build',
    run: './worker',
    providerFile: 'provider.go',
    producer: '`mailer` in `producer.go`, with `send` and `sendAll`',
  },
  java: {
    build: 'mvn -q package',
    run: 'java -jar target/worker.jar',
    providerFile: 'src/main/java/lanes/Provider.java',
    producer: '`lanes.Mailer`, with `send` and `sendAll`',
  },
};

const ONE_AT_A_TIME =
  ' They also need several calls open at once, and this plan sends one at a time. Check it with a copy of `plan.json` in which `sendsAtOnce` is 8, and give the copy’s path in `PLAN_FILE`.';

export interface ProjectRequest {
  plan: Plan;
  names: Names;
  language: LanguageName;
}

function readme(template: string, { plan, names, language }: ProjectRequest): string {
  const isUnpaced = plan.asked.quotaPerSecond !== null && !plan.quota;
  const blanks: Record<string, string> = {
    caveat: '',
    ...SHIPPING[language],
    service: verbatim(names.service),
    keyField: verbatim(names.keyField),
    plan: [
      `${headlineOf(plan)}. Run ${plural(plan.workers, 'copy', 'copies')} of this worker.`,
      marginOf(plan),
      ...(isUnpaced ? ['Calls are not paced.', allowanceWorking(plan)] : []),
    ].join(' '),
    checkCaveat: plan.demand.ordering === 'total' ? ONE_AT_A_TIME : '',
    rollout: rolloutSections(rolloutOf(plan, names)),
  };
  const filled = template.replace(/\{\{(\w+)\}\}/g, (_all, name: string) => blanks[name] ?? '');
  return withPlainSpaces(`${filled.trimEnd()}\n`);
}

/** @param sources the finished worker's files, with the template of its README */
export function projectFiles(sources: Files, request: ProjectRequest): Files {
  const { plan, names, language } = request;
  const topics = topicsOf(plan, names);
  return {
    ...sources,
    ...alertFiles(plan, topics),
    'plan.json': settingsFile(plan, names),
    'create-topics.sh': `#!/bin/sh\n# Creates the plan's topics, and leaves any that exists as it is.\nset -eu\n${createTopicCommands(topics)}\n`,
    'README.md': readme(sources['README.md'] ?? '', request),
    '.gitignore': LANGUAGES[language].generated.map((name) => `${name}\n`).join(''),
  };
}

export function zipOf(files: Files): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

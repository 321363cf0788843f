import type { CheckCommand } from '../../lab/frame';
import { classPath, type Distribution } from './distribution';

export function shellWord(word: string): string {
  return /^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Commands with which a reader can check a run's figures without trusting the course. */
export function checkCommands(
  { address, distribution }: { address: string; distribution: Distribution },
  groupIds: string[],
  topics: string[],
): CheckCommand[] {
  const format = (lines: string[][]): string =>
    lines.map((words) => words.map(shellWord).join(' ')).join(' \\\n  ');
  return [
    {
      purpose: 'Offsets and lag, from Kafka’s own consumer-group tool',
      command: format([
        [distribution.java, '-Dorg.slf4j.simpleLogger.defaultLogLevel=error'],
        ['-cp', classPath(distribution.homeDir)],
        ['org.apache.kafka.tools.consumer.group.ConsumerGroupCommand'],
        ['--bootstrap-server', address, '--describe'],
        ...groupIds.map((groupId) => ['--group', groupId]),
      ]),
    },
    ...topics.slice(0, 1).map((topic) => ({
      purpose: 'The newest records of the first topic, if you have kcat',
      command: format([
        ['kcat', '-C', '-b', address, '-o', '-5', '-c', '5', '-e'],
        ['-t', topic],
      ]),
    })),
  ];
}

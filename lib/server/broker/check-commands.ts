import type { CheckCommand } from '../../lab/frame';
import type { Distribution, Target } from '../kafka/target';
import { shellWord } from '../process/shell';
import { classPath } from './distribution';

/** @param lines the words of each line of the command */
function checkCommand(purpose: string, ...lines: string[][]): CheckCommand {
  const command = lines.map((words) => words.map(shellWord).join(' ')).join(' \\\n  ');
  return { purpose, command };
}

function kafkaTool({ java, homeDir }: Distribution, className: string): string[][] {
  return [
    [java, '-Dorg.slf4j.simpleLogger.defaultLogLevel=error'],
    ['-cp', classPath(homeDir)],
    [`org.apache.kafka.tools.${className}`],
  ];
}

export function describeTopicsCommand(
  distribution: Distribution,
  addresses: string[],
): CheckCommand {
  return checkCommand(
    'Leaders and in-sync replicas, from Kafka’s own topic tool',
    ...kafkaTool(distribution, 'TopicCommand'),
    ['--bootstrap-server', addresses.join(), '--describe'],
  );
}

export function describeShareGroupCommand(
  distribution: Distribution,
  address: string,
  groupId: string,
): CheckCommand {
  return checkCommand(
    'The share group’s start offset and lag, from Kafka’s own share-group tool',
    ...kafkaTool(distribution, 'consumer.group.ShareGroupCommand'),
    ['--bootstrap-server', address, '--describe', '--group', groupId],
  );
}

/** Commands with which a reader can check a run's figures without trusting the course. */
export function checkCommands(
  { connection, local }: Target,
  groupIds: string[],
  [firstTopic]: string[],
): CheckCommand[] {
  const address = connection.brokers.join();
  const isSecured = Boolean(connection.ssl || connection.sasl);
  const describeGroups = checkCommand(
    'Offsets and lag, from Kafka’s own consumer-group tool',
    ...(local
      ? kafkaTool(local.distribution, 'consumer.group.ConsumerGroupCommand')
      : [['kafka-consumer-groups.sh']]),
    // The reader's own file holds the credentials, which are never shown.
    ...(isSecured ? [['--command-config', 'client.properties']] : []),
    ['--bootstrap-server', address, '--describe'],
    ...groupIds.map((groupId) => ['--group', groupId]),
  );
  if (isSecured || !firstTopic) return [describeGroups];
  const kcat = ['kcat', '-C', '-b', address, '-o', '-5', '-c', '5', '-e'];
  const purpose = 'The newest records of the first topic, if you have kcat';
  return [describeGroups, checkCommand(purpose, kcat, ['-t', firstTopic])];
}

import type { Topics } from '../names';

/** Topic names have been checked, and hold nothing that a shell acts on. */
export function createTopicCommands({ urgent, bulk, retry, deadLetter }: Topics): string {
  const topics = new Map([urgent, bulk, retry].map(({ topic, partitions }) => [topic, partitions]));
  return [
    'replicas="${REPLICATION_FACTOR:-3}"',
    '# With fewer than three replicas, asking for two would refuse writes whenever one is away.',
    'in_sync=$((replicas > 2 ? 2 : 1))',
    'create() {',
    '  "${KAFKA_TOPICS:-kafka-topics.sh}" --bootstrap-server "${KAFKA_BROKERS:-localhost:9092}" \\',
    '    ${KAFKA_COMMAND_CONFIG:+--command-config "$KAFKA_COMMAND_CONFIG"} \\',
    '    --create --if-not-exists --replication-factor "$replicas" \\',
    '    --config "min.insync.replicas=$in_sync" "$@"',
    '}',
    ...[...topics].map(
      ([topic, partitions]) => `create --topic ${topic} --partitions ${partitions}`,
    ),
    `create --topic ${deadLetter.topic} --partitions ${deadLetter.partitions} --config retention.ms=${deadLetter.retentionMs}`,
  ].join('\n');
}

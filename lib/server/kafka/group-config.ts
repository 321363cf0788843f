import type { ConfigResourceTypes } from 'kafkajs';
import { createBareCluster, type Connection } from './clients';
import { configEntriesOf } from './topics';

const GROUP_RESOURCE = 32 as ConfigResourceTypes;

/** Replaces all of a group's settings. KafkaJS's admin client predates them, and refuses to ask. */
export async function configureGroup(
  connection: Connection,
  groupId: string,
  settings: Record<string, string | number>,
): Promise<void> {
  const cluster = createBareCluster(connection);
  try {
    await cluster.connect();
    await cluster.refreshMetadata();
    const broker = (await cluster.findControllerBroker()) as unknown as {
      alterConfigs(request: object): Promise<unknown>;
    };
    const configEntries = configEntriesOf(settings);
    await broker.alterConfigs({
      resources: [{ type: GROUP_RESOURCE, name: groupId, configEntries }],
    });
  } finally {
    await cluster.disconnect();
  }
}

import { askController, type Connection } from './clients';
import { configEntriesOf } from './topics';

const GROUP_RESOURCE = 32;

/** Replaces all of a group's settings. KafkaJS's admin client predates them, and refuses to ask. */
export function configureGroup(
  connection: Connection,
  groupId: string,
  settings: Record<string, string | number>,
): Promise<void> {
  const group = { type: GROUP_RESOURCE, name: groupId, configEntries: configEntriesOf(settings) };
  return askController(connection, 'alterConfigs', { resources: [group] });
}

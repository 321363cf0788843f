import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** A broker keeps each partition in a folder named after the topic and the partition's number. */
export async function filesOfTopics(dataDir: string, topics: string[]): Promise<string[]> {
  const folders = (await readdir(dataDir)).filter((name) =>
    topics.includes(name.replace(/-\d+$/, '')),
  );
  const listings = await Promise.all(
    folders.map(async (folder) =>
      (await readdir(join(dataDir, folder))).map((file) => join(dataDir, folder, file)),
    ),
  );
  return listings.flat();
}

/** The bytes of records in each topic. A partition that is deleted meanwhile counts as empty. */
export async function bytesByTopic(dataDir: string): Promise<Map<string, number>> {
  const bytes = new Map<string, number>();
  for (const folder of await readdir(dataDir).catch(() => [])) {
    const topic = folder.replace(/-\d+$/, '');
    const files = await readdir(join(dataDir, folder)).catch(() => []);
    for (const file of files.filter((name) => name.endsWith('.log'))) {
      const { size } = await stat(join(dataDir, folder, file)).catch(() => ({ size: 0 }));
      bytes.set(topic, (bytes.get(topic) ?? 0) + size);
    }
  }
  return bytes;
}

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** A broker keeps each partition in a folder named after the topic and the partition's number. */
export async function countTopicFiles(dataDir: string, topic: string): Promise<number> {
  const folders = (await readdir(dataDir)).filter((name) => name.replace(/-\d+$/, '') === topic);
  const listings = await Promise.all(folders.map((folder) => readdir(join(dataDir, folder))));
  return listings.flat().length;
}

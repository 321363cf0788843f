import { rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { messageOf, SetupError } from '../errors';
import { createOwnedFolder } from '../process/owned-folders';

async function tryWriting(dir: string): Promise<void> {
  await rm(await createOwnedFolder(dir, 'kafka-download'), { recursive: true });
}

/** The user's cache folder or, if that cannot be written, a temporary one for this start. */
export class CacheFolder {
  private fallback: string | null = null;

  constructor(
    private readonly wanted: string,
    private readonly onNotice: (notice: string) => void,
  ) {}

  get dir(): string {
    return this.fallback ?? this.wanted;
  }

  async lasting(): Promise<string> {
    try {
      await tryWriting(this.wanted);
      return this.wanted;
    } catch (error) {
      throw new SetupError({
        reason: `The cache folder cannot be written: ${messageOf(error)}`,
        remedy:
          'Set KAFKA_LANES_CACHE_DIR to a folder that can. It notes what to clear up after a crash.',
      });
    }
  }

  async writable(): Promise<string> {
    try {
      await tryWriting(this.dir);
    } catch (error) {
      const fallback = (this.fallback = await createOwnedFolder(tmpdir(), 'kafka-lanes-cache'));
      process.once('exit', () => rmSync(fallback, { recursive: true, force: true }));
      this.onNotice(
        `The cache folder cannot be written (${messageOf(error)}), so a temporary one is used. Set KAFKA_LANES_CACHE_DIR to keep files between starts.`,
      );
    }
    return this.dir;
  }
}

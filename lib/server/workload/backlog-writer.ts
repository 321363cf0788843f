import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { BacklogJob, FromBacklogThread, ToBacklogThread } from './backlog-job';

export interface Fill {
  /** Called when this fill's turn comes. */
  begin(): BacklogJob;
  onWritten(count: number): void;
  signal: AbortSignal;
}

/**
 * Writes backlogs on another thread, so that encoding them never shows as latency. It writes one
 * whole backlog at a time: interleaved fills each run slower than they drain, and none forms.
 */
export class BacklogWriter {
  private thread: Worker;
  private readonly line: { fill: Fill; onTurn: () => void }[] = [];

  constructor(private readonly threadFile: URL) {
    this.thread = this.startThread();
  }

  fillsAhead(fill: Fill): number {
    return Math.max(
      0,
      this.line.findIndex((entry) => entry.fill === fill),
    );
  }

  /** Resolves once nothing more will be written: at the end, or soon after `signal` aborts. */
  async write(fill: Fill): Promise<void> {
    if (fill.signal.aborted) return;
    await new Promise<void>((onTurn) => {
      fill.signal.addEventListener('abort', () => onTurn(), { once: true });
      if (this.line.push({ fill, onTurn }) === 1) onTurn();
    });
    try {
      if (!fill.signal.aborted) await this.runOnThread(fill);
    } finally {
      this.line.splice(this.fillsAhead(fill), 1);
      this.line[0]?.onTurn();
    }
  }

  private async runOnThread(fill: Fill): Promise<void> {
    const { thread } = this;
    const tell = (message: ToBacklogThread): void => thread.postMessage(message);
    const cancel = (): void => tell({ cancel: true });
    fill.signal.addEventListener('abort', cancel);
    try {
      const replies = on(thread, 'message') as AsyncIterable<[FromBacklogThread]>;
      tell({ job: fill.begin() });
      for await (const [reply] of replies) {
        if ('error' in reply) throw new Error(reply.error);
        if ('finished' in reply) return;
        fill.onWritten(reply.written);
      }
    } finally {
      fill.signal.removeEventListener('abort', cancel);
    }
  }

  private startThread(): Worker {
    const thread = new Worker(this.threadFile, {
      // A fill makes only short-lived garbage; left alone, V8 would grow the heap to hold it.
      resourceLimits: { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 128 },
    });
    thread.once('error', (error) => {
      console.error(error);
      this.thread = this.startThread();
    });
    thread.unref();
    return thread;
  }
}

import { EventEmitter, once } from 'node:events';
import { isOver, type Frame } from '../../lab/frame';
import { Refusal } from '../errors';
import type { Reporter } from '../labs/lab';

const MAX_STREAMS = 8;
const MAX_MARKS = 30;

/** A run's newest frame, and the streams that follow it. */
export class FrameFeed {
  readonly frame: Frame = {
    sequence: 0,
    phase: 'waiting',
    message: '',
    elapsedMs: 0,
    serverDelayMs: 0,
    tasksDone: [],
    marks: [],
    measurements: {},
    checks: [],
    state: null,
  };
  json = JSON.stringify(this.frame);
  streamCount = 0;
  private readonly events = new EventEmitter();

  publish(change: Partial<Frame>): void {
    Object.assign(this.frame, change).sequence += 1;
    this.json = JSON.stringify(this.frame);
    this.events.emit('frame');
  }

  refuseIfCrowded(): void {
    if (this.streamCount >= MAX_STREAMS) {
      throw new Refusal(429, `A run can have at most ${MAX_STREAMS} open streams.`);
    }
  }

  /** Yields the newest frame each time it is asked, so a slow reader skips frames and queues none. */
  async *stream(signal: AbortSignal): AsyncGenerator<string> {
    this.streamCount += 1;
    try {
      for (let sent = ''; ;) {
        if (sent === this.json) await once(this.events, 'frame', { signal });
        const wasOver = isOver(this.frame.phase);
        yield (sent = this.json);
        if (wasOver) return;
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.streamCount -= 1;
    }
  }

  reporter(elapsedMs: () => number, measured: Reporter['measured']): Reporter {
    const { frame } = this;
    const taskDone = (task: string): void => {
      if (!frame.tasksDone.includes(task)) frame.tasksDone.push(task);
    };
    return {
      step: (message) => {
        if (frame.phase === 'starting') this.publish({ message });
      },
      mark: (label) => {
        frame.marks = [...frame.marks, { atMs: elapsedMs(), label }].slice(-MAX_MARKS);
      },
      taskDone,
      tasksShown: (proofs) =>
        Object.entries(proofs).forEach(([task, proof]) => proof && taskDone(task)),
      measured,
    };
  }
}

import { useEffect, useState } from 'react';
import { noAnswer, sizeOf, type Answer, type WorkerRequest } from './messages';

/** An input of this size can take seconds, which nobody should wait for once it is replaced. */
const SLOW_INPUT_SIZE = 1_000_000;

type FullRequest = Required<WorkerRequest>;

/** Asks the worker one thing at a time. Of the requests that come meanwhile, only the last matters. */
class WorkerQueue {
  private worker: Worker | null = null;
  private current: FullRequest | null = null;
  private waiting: FullRequest | null = null;
  private readInput: FullRequest['input'] | null = null;

  constructor(private readonly onAnswer: (answer: Answer, request: FullRequest) => void) {}

  ask(request: FullRequest): void {
    this.waiting = request;
    const source = this.current?.input.source ?? '';
    if (sizeOf(source) > SLOW_INPUT_SIZE && source !== request.input.source) this.close();
    if (!this.current) this.sendNext();
  }

  close(): void {
    this.worker?.terminate();
    this.worker = this.current = this.readInput = null;
  }

  private sendNext(): void {
    const request = (this.current = this.waiting);
    this.waiting = null;
    if (!request) return;
    this.worker ??= new Worker(new URL('./keys.worker.ts', import.meta.url));
    const finish = (answer: Answer): void => {
      if (!this.waiting) this.onAnswer(answer, request);
      this.sendNext();
    };
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => finish(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.close();
      const problem =
        'The keys could not be read. If they are in a file that has changed, choose it again.';
      finish(noAnswer(problem, request.choices));
    };
    const { input, choices } = request;
    this.worker.postMessage({
      choices,
      input: input === this.readInput ? undefined : input,
    } satisfies WorkerRequest);
    this.readInput = input;
  }
}

/** @param request null while there is nothing to ask; `first` answers until something is */
export function useAnswer(
  request: FullRequest | null,
  first: Answer,
): { answer: Answer; answered: FullRequest | null; isWorking: boolean } {
  const [latest, setLatest] = useState<{ answer: Answer; request: FullRequest | null }>({
    answer: first,
    request: null,
  });
  const [queue] = useState(
    () => new WorkerQueue((answer, request) => setLatest({ answer, request })),
  );
  useEffect(() => () => queue.close(), [queue]);
  useEffect(() => {
    if (request) queue.ask(request);
  }, [queue, request]);
  return {
    answer: latest.answer,
    answered: latest.request,
    isWorking: request !== null && latest.request !== request,
  };
}

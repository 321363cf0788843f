import { prepareAnswers } from './answer';
import type { Answer, WorkerRequest } from './messages';

let answer = prepareAnswers('');

async function respond({ input, choices }: WorkerRequest): Promise<Answer> {
  if (input) {
    const { source } = input;
    answer = prepareAnswers(
      typeof source === 'string' ? source : await source.text(),
      input.choices,
      input.form,
    );
  }
  return answer(choices);
}

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) => {
  // Reported as an error of the worker, which a rejection alone would not be.
  respond(data).then((result) => postMessage(result), reportError);
});

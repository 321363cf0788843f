import { parentPort } from 'node:worker_threads';
import { renderNewsletter } from './render';

parentPort?.on('message', () => {
  renderNewsletter();
  parentPort?.postMessage('done');
});

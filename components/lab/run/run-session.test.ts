import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RunSession } from './run-session';

const stream = vi.hoisted(() => ({ listener: null }));
vi.mock('./frame-stream', () => ({
  followRun(_runId, listener) {
    stream.listener = listener;
    return () => undefined;
  },
}));

let requests, answer, sequence;
const frame = () => ({ sequence: ++sequence, phase: 'live', elapsedMs: 0, message: '' });
const refusal = (status, error) => () => Response.json({ error }, { status });

beforeEach(() => {
  [requests, answer, sequence] = [[], null, 0];
  vi.useFakeTimers();
  vi.stubGlobal('addEventListener', () => undefined);
  vi.stubGlobal('fetch', async (url, { method }) => {
    if (url === '/api/health') return Response.json({ kafka: 'ready' });
    requests.push(`${method} ${url}`);
    return answer?.() ?? Response.json({ id: 'one', ...frame() });
  });
});
afterEach(() => vi.useRealTimers());

async function liveSession() {
  const session = new RunSession('lab', {});
  await session.start();
  await vi.dynamicImportSettled();
  stream.listener.onFrame(frame());
  stream.listener.onConnection('open');
  return session;
}

test('two starts make one run, and no action goes out without one', async () => {
  const session = new RunSession('lab', {});
  session.act({ type: 'early' });
  await Promise.all([session.start(), session.start()]);
  session.act({ type: 'overtaken' });
  session.stop();
  session.act({ type: 'late' });
  await vi.runAllTimersAsync();
  expect(requests).toEqual(['POST /api/runs', 'DELETE /api/runs/one']);
});

test('a refused action is not reported as accepted, and its message goes by itself', async () => {
  const session = await liveSession();
  const onAccepted = vi.fn();
  answer = refusal(409, 'No worker is left.');
  session.act({ type: 'remove' }, onAccepted);
  await vi.waitFor(() => expect(session.store.getState().actionError).toBe('No worker is left.'));
  await vi.advanceTimersByTimeAsync(5_000);
  expect(session.store.getState().actionError).toBe('');
  expect(onAccepted).not.toHaveBeenCalled();

  answer = null;
  session.act({ type: 'add' }, onAccepted);
  await vi.waitFor(() => expect(onAccepted).toHaveBeenCalledOnce());
});

test('a network message goes when the run is back', async () => {
  const session = await liveSession();
  answer = () => Promise.reject(new TypeError('Failed to fetch'));
  session.act({ type: 'add' });
  await vi.waitFor(() => expect(session.store.getState().actionError).toMatch(/did not answer/));
  stream.listener.onConnection('reconnecting');
  stream.listener.onConnection('open');
  expect(session.store.getState()).toMatchObject({ status: 'live', actionError: '' });
});

test('a locked panel opens when another is admitted, and a full one when another stops', async () => {
  const refused = new RunSession('other', {});
  const letGo = refused.resume();
  answer = refusal(401, 'This site needs a code.');
  await refused.start();
  expect(refused.store.getState().status).toBe('locked');
  answer = null;
  const admitted = await liveSession();
  expect(refused.store.getState().status).toBe('idle');

  answer = refusal(429, 'Stop one to start another.');
  await refused.start();
  expect(refused.store.getState().status).toBe('full');
  admitted.stop();
  expect(refused.store.getState().status).toBe('idle');
  letGo();
});

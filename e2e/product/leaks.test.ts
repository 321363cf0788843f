import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { tmpdir } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readConfig } from '@/lib/server/config/config';
import { ServerDelay } from '@/lib/server/meter/server-delay';
import { Run } from '@/lib/server/runs/run';
import { labOf } from '../support/course';
import { course, namesOnBroker } from '../kafka/harness';

const target = {
  connection: { brokers: [course.broker] },
  topicPrefix: 'lanes-',
  replicationFactor: 1,
  local: { dataDir: tmpdir(), distribution: { java: 'java', homeDir: '' } },
  journal: null,
  lost: new AbortController().signal,
};
const config = { ...readConfig({}), serverDelay: new ServerDelay() };

/** Tells of each socket that opens, each chunk that arrives, and how many sockets remain. */
function watchSockets(onEvent) {
  const open = new Set();
  const onSocket = ({ socket }) => {
    open.add(socket);
    socket.once('close', () => open.delete(socket));
    socket.once('connect', () => socket.on('data', onEvent));
    onEvent();
  };
  subscribe('net.client.socket', onSocket);
  return { openCount: () => open.size, stop: () => unsubscribe('net.client.socket', onSocket) };
}

// Counting network events, not milliseconds, reaches every step of a start on any machine.
test.each(['lanes-backlog', 'growth-live-topic', 'log-two-readers'])(
  'stopping %s at any moment of its start leaks nothing',
  async (labId) => {
    const errors = vi.spyOn(console, 'error');
    onTestFinished(() => errors.mockRestore());
    const { scenario } = labOf(labId);
    const stepsStoppedAt = new Set();

    for (
      let stopAtEvent = 0;
      !stepsStoppedAt.has('live');
      stopAtEvent += 1 + Math.floor(stopAtEvent / 12)
    ) {
      let eventCount = 0;
      const stop = () => {
        const { phase, message } = run.feed.frame;
        stepsStoppedAt.add(phase === 'starting' ? message : phase);
        run.end('ended', 'stopped');
      };
      const sockets = watchSockets(() => ++eventCount === stopAtEvent && queueMicrotask(stop));
      const run = new Run(scenario, 'reader', target, config, () => undefined);
      run.begin();
      if (stopAtEvent === 0) stop();
      await run.released;

      expect(run.phase).toBe('ended');
      await expect.poll(sockets.openCount, { interval: 5 }).toBe(0);
      sockets.stop();
      await expect.poll(() => namesOnBroker()).toEqual([]);
    }
    expect([...stepsStoppedAt]).toEqual([
      'Connecting to Kafka',
      expect.stringMatching(/^Creating/),
      expect.stringMatching(/^(Joining|Starting)/),
      'live',
    ]);
    expect(errors).not.toHaveBeenCalled();
  },
);

import { expect, test } from 'vitest';
import { panelState } from './panel-state';

const READY = { kafka: 'ready' };
const OFF = { kafka: 'off' };
const BROKEN = { kafka: 'unavailable', reason: 'Java is missing.', remedy: 'Install it.' };

function stateOf(
  health,
  { status = 'idle', frame = null, playback = {}, spec = {}, ...inputs } = {},
) {
  const own = {
    status: status === 'recorded' ? 'idle' : status,
    message: 'One reader is ahead.',
    scenario: { lab: 'log' },
  };
  const run = {
    ...own,
    spec,
    status,
    frame,
    own,
    playback: { hasFailed: false, ...playback },
  };
  const narration = { happening: 'Mail flows.', next: 'Add a worker.' };
  return panelState({ run, narration, ...inputs }, health);
}

test('a reader is told what to do next, and a viewer is not', () => {
  expect(stateOf(READY, { status: 'live' }).message).toBe('Mail flows. Add a worker.');
  expect(stateOf(OFF, { status: 'recorded' })).toMatchObject({
    statusLabel: 'Recorded',
    message: 'Recorded: Mail flows.',
    wayToLive: 'Run: npm start',
    notice: null,
  });
});

test('figures are outdated once the frames stop', () => {
  expect(stateOf(READY, { status: 'live' }).isOutdated).toBe(false);
  expect(stateOf(READY, { status: 'stale' }).isOutdated).toBe(true);
});

test('an obstacle takes the place of the invitation', () => {
  expect(stateOf(READY, { invitation: 'Try it.' }).message).toBe('Try it.');
  expect(stateOf(READY, { invitation: 'Try it.', obstacle: 'Pick one.' }).message).toBe(
    'Pick one.',
  );
});

test('without Kafka a lab leads with its recording, and is covered only if it has none', () => {
  expect(stateOf(OFF)).toMatchObject({
    statusLabel: 'Unavailable',
    message: expect.stringContaining('Run: npm start'),
    leadsWithRecording: true,
    notice: null,
  });
  expect(stateOf(OFF, { spec: { recordingId: null } })).toMatchObject({
    leadsWithRecording: false,
    notice: { command: 'npm start' },
  });
  expect(stateOf(OFF, { playback: { hasFailed: true } }).message).toMatch(/did not load/);
});

test('a fault that can be mended lies over the picture', () => {
  expect(stateOf(BROKEN)).toMatchObject({ isBlocked: true, notice: { remedy: 'Install it.' } });
});

test('a reader in line sees a notice, unless there is a run to watch', () => {
  expect(stateOf(READY, { status: 'waiting' }).notice.isBrief).toBe(true);
  const frame = { watchedState: {}, measurements: {} };
  expect(stateOf(READY, { status: 'waiting', frame })).toMatchObject({
    isOutdated: false,
    notice: null,
  });
});

test('the picture’s disturbance comes before a measurement’s, and a mere caveat is none', () => {
  const frameWith = (wait) => ({ measurements: { wait } });
  const frame = frameWith({ caveat: 'a stall', isDisturbed: true });
  expect(stateOf(READY, { frame }).disturbance).toBe('a stall');
  expect(stateOf(READY, { frame, disturbance: 'no CPU' }).disturbance).toBe('no CPU');
  expect(stateOf(READY, { frame: frameWith({ caveat: 'paused' }) }).disturbance).toBeUndefined();
});

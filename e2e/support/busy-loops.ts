import { spawn } from 'node:child_process';
import { range } from 'd3-array';

/** Keeps two cores twice over-booked. Returns a function that stops that. */
export function startBusyLoops(): () => void {
  const loops = range(4).map(() => spawn('sh', ['-c', 'while :; do :; done'], { detached: true }));
  return () => loops.forEach((loop) => loop.kill('SIGKILL'));
}

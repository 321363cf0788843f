import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { course } from '../kafka/harness';

export async function kcat(args, input) {
  const running = promisify(execFile)('kcat', ['-b', course.broker, ...args], { maxBuffer: 1e8 });
  running.child.stdin.end(input);
  return (await running).stdout;
}

import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const SUPERVISOR = fileURLToPath(new URL('./supervise.sh', import.meta.url));
const KEPT_OUTPUT_CHARS = 16_000;

export interface Exit {
  code: number | null;
  /** The end of what the process printed. */
  output: string;
}

export interface SupervisedProcess {
  exited: Promise<Exit>;
  /** Aborts once it has exited. */
  exitSignal: AbortSignal;
  /** Whether `stop` or `kill` has been called. */
  wasEnded: boolean;
  /** Asks it to end, with SIGTERM. */
  stop(): Promise<Exit>;
  kill(): Promise<Exit>;
}

/** Starts a program that cannot outlive this process. `scratchDir` goes if it is killed or fails. */
export function spawnSupervised(
  command: string,
  args: string[],
  scratchDir = '',
  env = process.env,
): SupervisedProcess {
  const child = spawn('/bin/sh', [SUPERVISOR, scratchDir, command, ...args], {
    detached: true,
    env,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT_CHARS);
    });
  }
  const exited = new Promise<Exit>((resolve) => {
    child.once('error', (error) => resolve({ code: null, output: error.message }));
    child.once('close', (code) => resolve({ code, output }));
  });
  const exit = new AbortController();
  void exited.then(() => exit.abort());
  // Writing to a supervisor that has just exited is no fault.
  child.stdin.on('error', () => undefined);
  return {
    exited,
    exitSignal: exit.signal,
    wasEnded: false,
    stop() {
      this.wasEnded = true;
      child.stdin.write('TERM\n');
      return exited;
    },
    kill() {
      this.wasEnded = true;
      child.stdin.destroy();
      return exited;
    },
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { signalGroup, untilGroupIsEmpty } from '../process/process-group';
import { CannotJudge } from './outcomes';

export const MAX_OUTPUT_CHARS = 20e6;

export interface WorkerProgram {
  command: string[];
  cwd: string;
  /** What it gets besides the contract's variables. */
  environment: NodeJS.ProcessEnv;
}

interface Listeners {
  onStart(groupId: number): void;
  onOutput(text: string): void;
  /** @param how such as "with code 1" */
  onEnd(how: string): void;
}

function whyNotStarted(program: string, { code }: NodeJS.ErrnoException): string {
  if (code === 'EACCES')
    return `“${program}” may not be run. Give its interpreter first, or use chmod +x.`;
  if (code !== 'ENOENT') return `“${program}” could not be started (${code}).`;
  const hint = /\s/.test(program)
    ? 'Give the command without quotes around it, or as: sh -c "…"'
    : 'Check its spelling, that it is installed, and that you are in the worker’s folder.';
  return `There is no command “${program}”. ${hint}`;
}

/** One process of the reader's worker, with all that it starts. */
export class Copy {
  wasKilled = false;
  wasToldToStop = false;
  hasEnded = false;
  outputChars = 0;
  private groupId: number | undefined;
  private ended = Promise.resolve();

  /** @param name its `WORKER_ID`, which a restart keeps */
  constructor(readonly name: string) {}

  async start(
    { command: [program = '', ...args], cwd, environment }: WorkerProgram,
    contract: Record<string, string>,
    listeners: Listeners,
  ): Promise<void> {
    const child = spawn(program, args, {
      cwd,
      env: { ...environment, ...contract },
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const groupId = (this.groupId = child.pid);
    if (groupId === undefined) {
      const [error] = (await once(child, 'error')) as [NodeJS.ErrnoException];
      throw new CannotJudge(whyNotStarted(program, error));
    }
    listeners.onStart(groupId);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        if (this.outputChars > MAX_OUTPUT_CHARS) return;
        this.outputChars += text.length;
        listeners.onOutput(text);
      });
    }
    this.ended = once(child, 'exit').then(async ([code, signal]) => {
      // A wrapper such as npm exits before the worker behind it has finished.
      await untilGroupIsEmpty(groupId);
      this.hasEnded = true;
      listeners.onEnd(signal ? `on ${signal}` : `with code ${code}`);
    });
  }

  tellToStop(): void {
    this.wasToldToStop = true;
    this.signal('SIGTERM');
  }

  kill(): Promise<void> {
    this.wasKilled = true;
    this.signal('SIGKILL');
    return this.ended;
  }

  /** The id of a group that has ended may be another program's by now. */
  private signal(signal: NodeJS.Signals): void {
    if (this.groupId !== undefined && !this.hasEnded) signalGroup(this.groupId, signal);
  }
}

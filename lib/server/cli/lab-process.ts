import { fork, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { watchFile } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { Health } from '../../lab/health';
import type { LabServerMessage } from '../lab-server-message';

const LAB_SERVER = fileURLToPath(new URL('./lab-server.js', import.meta.url));
const RESTART_DELAY_MS = 1_000;
/** Longer than the lab server gives itself to clear up on an outside cluster. */
const STOP_DEADLINE_MS = 10_000;

/** The launcher's handle on the lab server, which it starts again if it dies. */
export class LabProcess {
  health: Health = { kafka: 'starting', step: 'Starting the lab server' };
  server: { port: number; key: string } | null = null;
  private child: ChildProcess | null = null;
  /** Kept here, so that readers stay admitted when the lab server restarts. */
  private readonly passSecret = randomBytes(32).toString('hex');
  private isStopping = false;

  constructor(private readonly onHealth: (health: Health) => void) {}

  start(): void {
    if (this.isStopping) return;
    this.child = fork(LAB_SERVER, {
      env: { ...process.env, PASS_SECRET: this.passSecret },
      execArgv: [],
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    this.child.on('message', (message: LabServerMessage) => {
      if ('port' in message) this.server = message;
      else this.report(message.health);
    });
    // A process that could not be started reports an error, and never an exit.
    void once(this.child, 'exit')
      .catch(() => undefined)
      .then(() => {
        this.child = null;
        this.server = null;
        this.report({ kafka: 'starting', step: 'Restarting the lab server' });
        setTimeout(() => this.start(), RESTART_DELAY_MS);
      });
  }

  switchOff(): void {
    this.report({ kafka: 'off' });
  }

  restartOnRebuild(): void {
    watchFile(LAB_SERVER, { interval: 500 }, () => this.child?.kill());
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    if (!this.child) return;
    const { child } = this;
    const lastResort = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_MS);
    child.kill();
    await once(child, 'exit');
    clearTimeout(lastResort);
  }

  private report(health: Health): void {
    if (this.isStopping || isDeepStrictEqual(health, this.health)) return;
    this.health = health;
    this.onHealth(health);
  }
}

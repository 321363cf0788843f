import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';

/** A folder to use as the whole PATH, to play a machine that has only some programs. */
export class SparseMachine {
  readonly dir = mkdtempSync(join(tmpdir(), 'kafka-lanes-test-'));
  readonly env = { PATH: this.dir, JAVA_HOME: undefined };

  constructor(...programs: string[]) {
    for (const program of ['rm', 'nice', ...programs]) this.install(program);
  }

  install(program: string): void {
    rmSync(join(this.dir, program), { force: true });
    symlinkSync(which.sync(program), join(this.dir, program));
  }

  /** Puts a shell script in a program's place. */
  pretend(program: string, script: string): void {
    rmSync(join(this.dir, program), { force: true });
    writeFileSync(join(this.dir, program), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  remove(): void {
    rmSync(this.dir, { recursive: true, force: true });
  }
}

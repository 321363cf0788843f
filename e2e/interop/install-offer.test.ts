import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { SparseMachine } from '../support/machine';
import { CLI, Product } from '../support/product';

/** Starts the course on a machine without Java, whose `sudo` only links the real one in. */
function startWithoutJava(typed, env = {}) {
  const machine = new SparseMachine('ln');
  onTestFinished(() => machine.remove());
  const java = join(machine.dir, 'java');
  machine.pretend('sudo', `ln -s ${which.sync('java')} ${java}`);
  // `script` gives the command a terminal, into which it types what it is given.
  const inTerminal = `(printf '${typed}'; exec ${which.sync('cat')}) | ${which.sync('script')} -qec "exec '${process.execPath}' '${CLI}'" /dev/null`;
  const command = typed === null ? [process.execPath, CLI] : ['/bin/sh', '-c', inTerminal];
  const product = new Product({
    command,
    env: { ...machine.env, CI: '', SHELL: '/bin/sh', ...env },
  });
  onTestFinished(() => {
    process.kill(-product.pid, 'SIGKILL');
    return product.exited;
  });
  return { product, isInstalled: () => existsSync(java) };
}

test('in a terminal, the course offers to install Java, does so on a yes, and carries on', async () => {
  const { product } = startWithoutJava('Yes\\n');
  await product.printed(/no Java was found[^]*sudo .*install.*[^]*Run this now\?/);
  await product.printed(/Broker +\S+/);
});

test.each([
  ['on any other answer', '\\n', {}, true],
  ['in a script', null, {}, false],
  ['in CI', 'y\\n', { CI: 'true' }, false],
])('%s it installs nothing, and the lessons start', async (_when, typed, env, asks) => {
  const { product, isInstalled } = startWithoutJava(typed, env);
  await product.printed(/The labs cannot run/);
  expect([product.output.includes('Run this now?'), isInstalled()]).toEqual([asks, false]);
});

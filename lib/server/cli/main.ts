#!/usr/bin/env node
import type { Health } from '../../lab/health';
import { readConfig } from '../config';
import { messageOf } from '../errors';
import { frontDoor, listen } from './front';
import { LabProcess } from './lab-process';
import { DEFAULT_PORT, readOptions } from './options';
import { builtPages, hotReloadingPages } from './pages';

function describe(health: Health, siteUrl: string): string {
  switch (health.kafka) {
    case 'off':
      return '✓ The labs are off. Each offers a recorded run.';
    case 'starting':
      return `… ${health.step}`;
    case 'ready':
      return [
        `✓ Apache Kafka ${health.version} is ready\n`,
        `  Course  ${siteUrl}`,
        `  Broker  ${health.broker}\n`,
        '  Ctrl-C stops everything.',
      ].join('\n');
    case 'unavailable':
      return [
        `✗ The labs cannot run. ${health.reason}`,
        `  ${health.remedy}`,
        ...(health.command ? [`\n    ${health.command}\n`] : []),
        `  Lessons and cards work meanwhile, at ${siteUrl}`,
      ].join('\n');
  }
}

async function main(): Promise<void> {
  const options = readOptions();
  // The lab server reads this too. A mistake should stop the start, not crash that in a loop.
  readConfig();

  const { server, port } = await listen(options.port);
  const siteUrl = `http://127.0.0.1:${port}`;
  const lab = new LabProcess((health) => console.log(describe(health, siteUrl)));
  server.on(
    'request',
    frontDoor(lab, options.dev ? hotReloadingPages(server, port) : builtPages()),
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => void lab.stop().then(() => process.exit(0)));
  }
  if (options.labs) lab.start();
  else lab.switchOff();
  if (options.dev) lab.restartOnRebuild();

  if (options.port === undefined && port !== DEFAULT_PORT) {
    console.log(
      `! Port ${DEFAULT_PORT} is in use. A browser keeps separate progress for each port.`,
    );
  }
  console.log(`✓ The lessons are at ${siteUrl}`);
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exit(1);
});

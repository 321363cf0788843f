import { isIPv4, isIPv6 } from 'node:net';
import type { Health } from '../../lab/health';
import type { Config } from '../config/config';
import { ownAddresses } from '../http/origin';

/** The first is for this machine. The rest are for other readers. */
export function siteUrls({ host, publicOrigins }: Config, port: number): string[] {
  const names = ['0.0.0.0', '::'].includes(host)
    ? ['127.0.0.1', ...ownAddresses().filter((address) => isIPv4(address))]
    : [host];
  return [
    ...names.map((name) => `http://${isIPv6(name) ? `[${name}]` : name}:${port}`),
    ...publicOrigins,
  ];
}

export function describeHealth(health: Health, [ownUrl, ...sharedUrls]: string[]): string {
  const shared = sharedUrls.map((url) => `  Shared  ${url}`);
  switch (health.kafka) {
    case 'off':
      return ['✓ The labs are off. Each offers a recorded run.', ...shared].join('\n');
    case 'starting':
      return `… ${health.step}`;
    case 'ready':
      return [
        `✓ ${health.version ? `Apache Kafka ${health.version}` : 'The cluster'} is ready\n`,
        `  Course  ${ownUrl}`,
        ...shared,
        `  Broker  ${health.broker}\n`,
        '  Ctrl-C stops everything.',
      ].join('\n');
    case 'unavailable':
      return [
        `✗ The labs cannot run. ${health.reason}`,
        `  ${health.remedy}`,
        ...(health.command ? [`\n    ${health.command}\n`] : []),
        `  Lessons and cards work meanwhile, at ${[ownUrl, ...sharedUrls].join(' and ')}`,
      ].join('\n');
  }
}

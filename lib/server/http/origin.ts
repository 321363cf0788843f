import type { IncomingMessage } from 'node:http';
import { hostname, networkInterfaces } from 'node:os';
import { LOOPBACK_NAMES, type Config } from '../config/config';

type Site = Pick<Config, 'host' | 'publicOrigins'>;

/** Where other machines can reach this one. Read afresh, since a laptop changes networks. */
export function ownAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap((entries = []) =>
    entries.filter(({ internal }) => !internal).map(({ address }) => address),
  );
}

/** Any other name that reaches this port has been rebound there by someone else's DNS. */
export function hostRefusal(site: Site, header: string | undefined): string | null {
  const [, bracketed, plain] =
    /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d{1,5})?$/.exec(header?.toLowerCase() ?? '') ?? [];
  const name = bracketed ?? plain ?? '';
  const machineName = hostname().toLowerCase();
  const isExpected =
    LOOPBACK_NAMES.includes(name) ||
    site.publicOrigins.some((origin) => new URL(origin).hostname === name) ||
    (!LOOPBACK_NAMES.includes(site.host) &&
      [site.host, machineName, `${machineName}.local`, ...ownAddresses()].includes(name));
  return isExpected
    ? null
    : 'Unexpected Host header. To serve the course under another name, give it with --public-url.';
}

/** Browsers say where a request comes from. Other clients send neither header, and may pass. */
export function originRefusal(
  site: Site,
  header: (name: string) => string | undefined,
): string | null {
  const origin = header('origin')?.toLowerCase();
  const isOwnOrigin =
    origin === undefined ||
    [`http://${header('host')?.toLowerCase()}`, ...site.publicOrigins].includes(origin);
  const isOwnSite = ['same-origin', 'none'].includes(header('sec-fetch-site') ?? 'none');
  return isOwnOrigin && isOwnSite ? null : 'Requests from another origin are refused.';
}

const PROXY_HEADERS = ['forwarded', 'via', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'];

/** A proxy may be sharing the site without the launcher's knowledge. */
export function isProxied({ headers }: IncomingMessage): boolean {
  return PROXY_HEADERS.some((name) => name in headers);
}

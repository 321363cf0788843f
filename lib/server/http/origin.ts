const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/i;

/** Any other name that reaches a loopback port has been rebound there by someone else's DNS. */
export function hostRefusal(host: string | undefined): string | null {
  if (host && LOOPBACK_HOST.test(host)) return null;
  return 'Unexpected Host header: the course answers only to localhost and 127.0.0.1.';
}

/** Browsers say where a request comes from. Other clients send neither header, and may pass. */
export function originRefusal(header: (name: string) => string | undefined): string | null {
  const origin = header('origin')?.toLowerCase();
  const isOwnOrigin = origin === undefined || origin === `http://${header('host')?.toLowerCase()}`;
  const isOwnSite = ['same-origin', 'none'].includes(header('sec-fetch-site') ?? 'none');
  return isOwnOrigin && isOwnSite ? null : 'Requests from another origin are refused.';
}

import type { ByKind } from '../../lab/kind';
import type { Mail } from './mail';

export const CLIENT_IDS: ByKind<string> = { urgent: 'accounts', bulk: 'newsletter' };

/** Apart from the decoder, so that the backlog thread does not load a schema library. */
export function encodeMail({ clientId, campaign, sequence, createdAtMs }: Mail): string {
  const to = `reader-${sequence}@example.com`;
  return JSON.stringify({ clientId, to, campaign, sequence, createdAtMs });
}

export const KINDS = ['urgent', 'bulk'] as const;

export type Kind = (typeof KINDS)[number];

export type ByKind<Value> = Record<Kind, Value>;

export function byKind<Value>(valueOf: (kind: Kind) => Value): ByKind<Value> {
  return { urgent: valueOf('urgent'), bulk: valueOf('bulk') };
}

/** Who sends each kind of mail, in a lab whose settings do not say. */
export const CLIENT_IDS: ByKind<string> = { urgent: 'accounts', bulk: 'newsletter' };

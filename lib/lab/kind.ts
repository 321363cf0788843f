export const KINDS = ['urgent', 'bulk'] as const;

export type Kind = (typeof KINDS)[number];

export type ByKind<Value> = Record<Kind, Value>;

export function byKind<Value>(valueOf: (kind: Kind) => Value): ByKind<Value> {
  return { urgent: valueOf('urgent'), bulk: valueOf('bulk') };
}

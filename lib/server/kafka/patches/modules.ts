import { createRequire } from 'node:module';

export const require = createRequire(import.meta.url);

/** Swaps one of KafkaJS's modules. It takes effect only if KafkaJS itself has not loaded yet. */
export function replaceModule<Exports>(
  path: string,
  replace: (original: Exports) => Exports,
): void {
  const original = require(path) as Exports;
  Object.assign(require.cache[require.resolve(path)] ?? {}, { exports: replace(original) });
}

export function prototypeOf<Instance>(path: string): Instance {
  return (require(path) as { prototype: Instance }).prototype;
}

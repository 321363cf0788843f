import { useEffect, useState, type ReactNode } from 'react';

export const NO_ANSWER =
  'The course’s server did not answer. Reload once it is back; your figures stay.';

interface Props<Module> {
  /** Must be the same function in each render. */
  load: () => Promise<Module>;
  children: (module: Module) => ReactNode;
}

/** Draws with code that is fetched only now, to keep it out of the lesson's script. */
export function Loaded<Module extends object>({ load, children }: Props<Module>): ReactNode {
  const [module, setModule] = useState<Module | 'failed' | null>(null);
  useEffect(() => void load().then(setModule, () => setModule('failed')), [load]);
  return module === 'failed' ? NO_ANSWER : module && children(module);
}

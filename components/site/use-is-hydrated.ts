import { startTransition, useEffect, useState } from 'react';

/** False in the exported page, where a click would do nothing. */
export function useIsHydrated(): boolean {
  const [isHydrated, setIsHydrated] = useState(false);
  // A transition renders in slices, and so never holds up a slow phone.
  useEffect(() => startTransition(() => setIsHydrated(true)), []);
  return isHydrated;
}

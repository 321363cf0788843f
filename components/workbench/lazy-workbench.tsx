'use client';

import dynamic from 'next/dynamic';

// Split on the client side, so that lessons without the workbench do not load it.
export const LazyWorkbench = dynamic(() =>
  import('./workbench').then((module) => module.Workbench),
);

'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import type { LabSpec } from '@/lib/course/types';

// Split here, on the client side, so that a page loads only its own lab's code.
const LanesLab = dynamic(() => import('./lanes/lanes-lab').then((module) => module.LanesLab));

export function Lab({ spec }: { spec: LabSpec }): ReactNode {
  switch (spec.scenario.lab) {
    case 'lanes':
      return <LanesLab spec={spec} />;
  }
}

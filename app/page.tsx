import type { ReactNode } from 'react';
import { Home } from '@/components/site/home';
import { lessons } from './course';

export default function HomePage(): ReactNode {
  return <Home lessons={lessons()} />;
}

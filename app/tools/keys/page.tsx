import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { KeyWorkbench } from '@/components/workbench/key-workbench';
import { Link } from '@/components/site/link';

export const metadata: Metadata = {
  title: 'Key workbench',
  description:
    'See which Kafka partition each of your keys goes to, which are hot, and which move when a topic grows.',
};

export default function KeysPage(): ReactNode {
  return (
    <div className="page">
      <h1>Key workbench</h1>
      <p className="lede">
        Paste your record keys to see where each one goes, which are hot, and which would move under
        a new partition count. The lesson on <Link href="/lessons/keys">keys</Link> explains why.
      </p>
      <KeyWorkbench />
    </div>
  );
}

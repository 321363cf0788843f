import type { Metadata, Viewport } from 'next';
import type { ReactNode } from 'react';
// This comes first, so that a component's style sheet can refine the shared classes.
import './globals.css';
import { InputGuards } from '@/components/site/input-guards';
import { SiteFrame } from '@/components/site/site-frame';
import { sans, serif } from './fonts';

export const metadata: Metadata = {
  title: { default: 'Kafka Lanes', template: '%s · Kafka Lanes' },
  description:
    'An interactive course on Kafka’s partitioned logs and the priority-lane pattern, measured live on a real broker.',
};

export const viewport: Viewport = { colorScheme: 'light dark' };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" className={`${serif.variable} ${sans.variable}`}>
      <body>
        <InputGuards />
        <SiteFrame>{children}</SiteFrame>
      </body>
    </html>
  );
}

import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Table } from '@/components/lesson/table';
import { Summary } from '@/components/site/summary';
import { compileMdx } from '@/lib/course/compile';
import { course } from '../course';

export const metadata: Metadata = {
  title: 'Summary',
  description:
    'The whole course on one printable page: the decision table, the formulas and the 30-second answers.',
};

export default async function SummaryPage(): Promise<ReactNode> {
  const { lessons, summarySource } = course();
  const { render } = await compileMdx(summarySource);
  return <Summary lessons={lessons}>{render({ components: { table: Table } })}</Summary>;
}

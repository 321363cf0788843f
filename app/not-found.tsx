import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Link } from '@/components/site/link';
import { course } from './course';

export const metadata: Metadata = {
  title: 'Page not found',
  description: 'There is no page at this address.',
};

export default function NotFound(): ReactNode {
  const { lessons } = course();
  return (
    <div className="page">
      <h1>There is no page here</h1>
      <p>
        The address may be mistyped. Try Search above, the <Link href="/glossary">glossary</Link>,
        or one of the lessons.
      </p>
      {/* Every page carries this one in its script, so the list has titles and no more. */}
      <nav aria-label="Lessons">
        <ol>
          {lessons.map(({ slug, number, title }) => (
            <li key={slug} value={number}>
              <Link href={`/lessons/${slug}`}>{title}</Link>
            </li>
          ))}
        </ol>
      </nav>
    </div>
  );
}

import type { ComponentProps, ReactNode } from 'react';
import { siteUrl } from '@/lib/lab/site-url';

/** Every link goes through this, so that an exported site works under a sub-path. */
export function Link({ href, ...rest }: ComponentProps<'a'>): ReactNode {
  // eslint-disable-next-line no-restricted-syntax
  return <a href={href && siteUrl(href)} {...rest} />;
}

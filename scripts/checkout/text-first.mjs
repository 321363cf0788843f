const SCRIPT_TAG = /<script src="[^"]+"[^>]* async=""[^>]*><\/script>/g;
const SCRIPT_PRELOAD = /<link rel="preload"(?=[^>]* as="script")[^>]*>/g;

/**
 * Holds a page's scripts back until its text has been drawn. Next.js requests them at once, and on
 * a slow phone they then take the network from the typefaces and the processor from the first paint.
 *
 * @param {string} html
 * @returns {string}
 */
export function putTextFirst(html) {
  const held = [SCRIPT_TAG, SCRIPT_PRELOAD].flatMap((pattern) => html.match(pattern) ?? []);
  // A hidden tab paints nothing, so it does not wait.
  const loader = `{
    const load = () => document.head.append(document.createRange().createContextualFragment(${JSON.stringify(held.join('')).replaceAll('<', '\\u003c')}));
    if (document.hidden) load();
    else new PerformanceObserver((_, observer) => (observer.disconnect(), load())).observe({ type: 'paint', buffered: true });
  }`;
  return html
    .replace(SCRIPT_TAG, '')
    .replace(SCRIPT_PRELOAD, '')
    .replace('</body>', () => `<script>${loader}</script></body>`);
}

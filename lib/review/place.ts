import type { Progress } from './store';

/** Where progress lives, and what that means for the reader. */
export function whereItLives({ file, isStoragePersistent }: Progress): string {
  if (file === undefined)
    return 'The site has yet to say where progress is kept. This is what the browser holds.';
  if (file) {
    return `Progress is kept on this computer, in ${file.path}. Every browser here shares it, whatever the course’s port.`;
  }
  const risk = isStoragePersistent
    ? 'The browser has agreed to keep it until you clear its data.'
    : 'A browser may clear it, and Safari does after a week without a visit, so export a copy now and then.';
  return `Progress is kept in this browser only, for this address. This site keeps no copy. ${risk}`;
}

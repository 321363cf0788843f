/** An export needs at least one file from each route, and a course may have no picture or recording. */
export const LISTING = 'list.txt';

export function listingOf(files: string[]): Response {
  return new Response(files.map((file) => `${file}\n`).join(''));
}

import { expect, test } from 'vitest';
import { siteUrl } from './site-url';

test.each([
  ['/', '/course/'],
  ['/#lessons', '/course/#lessons'],
  ['/review#transfer', '/course/review/#transfer'],
  ['/tools/design?quota=0.5', '/course/tools/design/?quota=0.5'],
  ['/lessons/keys/', '/course/lessons/keys/'],
  ['/recordings/a.json', '/course/recordings/a.json'],
  ['/api/health', '/course/api/health'],
  ['#here', '#here'],
  ['https://example.com/a', 'https://example.com/a'],
])('%s is at %s in an export, and stays as it is otherwise', (path, exported) => {
  expect([siteUrl(path, '/course/'), siteUrl(path)]).toEqual([exported, path]);
});

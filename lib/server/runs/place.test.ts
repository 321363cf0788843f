import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { Place } from './place';

test.each([
  ['is granted', (place) => place.request.grant()],
  ['is given up', (_place, controller) => controller.abort()],
])('a wait for room that %s leaves no listener to keep its run alive', async (_name, end) => {
  const place = new Place({ lab: 'ordering', settings: {} }, () => undefined);
  const controller = new AbortController();
  const waiting = place.untilRoomFor(0.1, controller.signal);
  end(place, controller);
  await waiting;
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

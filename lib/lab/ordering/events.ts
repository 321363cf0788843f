import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';

/** These two hash to different partitions of four. */
const USERS = ['user-1', 'user-3'];
const SESSIONS_PER_USER = 24;
const EVENTS_PER_SESSION = 6;

export interface MailEvent {
  userId: string;
  sessionId: string;
  handlerMs: number;
}

const random = randomLcg(3);

/** In send order. Shuffled, since users in strict rotation would make round robin act as a key. */
export const EVENTS: MailEvent[] = shuffler(random)(
  USERS.flatMap((userId) =>
    Array.from({ length: SESSIONS_PER_USER * EVENTS_PER_SESSION }, (_, index) => ({
      userId,
      sessionId: `session-${index % SESSIONS_PER_USER}`,
      handlerMs: 5 + Math.round(random() * 30),
    })),
  ),
);

/** The sets of events among which order might matter. */
export const DOMAINS = {
  all: () => 'all',
  user: (index: number) => `${EVENTS[index]?.userId}`,
  session: (index: number) => `${EVENTS[index]?.userId} ${EVENTS[index]?.sessionId}`,
} satisfies Record<string, (sendIndex: number) => string>;

export type Domain = keyof typeof DOMAINS;

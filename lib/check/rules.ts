export interface Rule {
  /** The terminal and the exercise's page print the same words. */
  text: string;
  /** The page that explains it. */
  lesson: string;
}

const CONTRACT = '/exercises#the-contract';
const LANES = '/lessons/priority-lanes#give-urgent-mail-its-own-lane';
const CRASHES = '/lessons/commits-and-failures#when-the-worker-dies';
const FAILURES = '/lessons/commits-and-failures#when-the-send-fails';
const OFFSETS = '/lessons/consumer-groups#how-the-next-owner-knows-where-to-start';
const QUOTA = '/lessons/when-lanes-fail#one-quota';
const ORDER = '/lessons/ordering#order-costs-parallelism';

export const RULES = {
  'keeps-running': { text: 'The worker runs until it is told to stop.', lesson: CONTRACT },
  'limits-output': { text: 'A process prints at most 20 MB.', lesson: CONTRACT },
  'posts-the-mail': { text: 'Each call posts one mail’s JSON to PROVIDER_URL.', lesson: CONTRACT },
  'uses-the-prefix': { text: 'Every group id begins with GROUP_PREFIX.', lesson: CONTRACT },
  'starts-at-earliest': { text: 'A new group starts at the earliest offset.', lesson: OFFSETS },
  'keeps-sending': {
    text: 'Mail flows within 60 s of a start, and never stands still for 15 s.',
    lesson: CONTRACT,
  },
  'loses-nothing': { text: 'No mail is lost.', lesson: CRASHES },
  'sends-once': {
    text: 'No mail is accepted twice.',
    lesson: '/lessons/commits-and-failures#closing-the-gap',
  },
  commits: {
    text: 'Commits reach the end of each lane within 15 s of its last mail.',
    lesson: OFFSETS,
  },
  'keeps-good-mail': { text: 'No mail that could be sent is parked.', lesson: FAILURES },
  'urgent-passes': { text: 'At most 60 bulk mails go ahead of urgent mail.', lesson: LANES },
  'bulk-passes': {
    text: 'At most 60 urgent mails go ahead of bulk mail.',
    lesson: '/lessons/choosing-a-design#urgent-mail-first-always',
  },
  'does-not-block': {
    text: 'Mail behind a failing mail is sent before that mail’s last try, unless it has three tries or fewer.',
    lesson: FAILURES,
  },
  'takes-no-for-an-answer': { text: 'A mail that got 400 is not tried again.', lesson: FAILURES },
  'backs-off': { text: 'A mail that keeps getting 503 has at most 50 tries.', lesson: FAILURES },
  'parks-bad-mail': {
    text: 'A record that can never be sent is in DEAD_LETTER_TOPIC within 25 s, with its key and value.',
    lesson: FAILURES,
  },
  'commits-safely': {
    text: 'No commit passes a mail that is held only in memory.',
    lesson: CRASHES,
  },
  'stays-in-quota': {
    text: 'At most a tenth of the calls get 429, and 429s come in at most five different seconds.',
    lesson: QUOTA,
  },
  'spares-urgent': { text: 'At most two urgent mails get 429.', lesson: QUOTA },
  'urgent-first': {
    text: 'A median of at most five bulk mails go ahead of an urgent one.',
    lesson: QUOTA,
  },
  'uses-the-quota': { text: 'Bulk mail reaches half the quota in its best 5 s.', lesson: QUOTA },
  'sends-together': { text: 'Calls for three recipients are open at once.', lesson: ORDER },
  'keeps-order': {
    text: 'No call is made before the recipient’s previous mail has been accepted.',
    lesson: ORDER,
  },
  'stops-when-told': { text: 'The worker exits within 15 s of SIGTERM.', lesson: CONTRACT },
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

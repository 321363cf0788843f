import type { MailEvent } from './events';

interface Layout {
  partitions: number;
  key: (event: MailEvent) => string | null;
}

// #region layouts
export const LAYOUTS = {
  'no-key': { partitions: 4, key: () => null },
  user: { partitions: 4, key: (event) => event.userId },
  'user-session': {
    partitions: 4,
    key: (event) => `${event.userId}:${event.sessionId}`,
  },
  'one-partition': { partitions: 1, key: () => null },
} satisfies Record<string, Layout>;
// #endregion

export type LayoutId = keyof typeof LAYOUTS;

export const LAYOUT_IDS = Object.keys(LAYOUTS) as LayoutId[];

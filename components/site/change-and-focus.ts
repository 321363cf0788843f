import type { RefObject } from 'react';
import { flushSync } from 'react-dom';

/** For a change that removes the control that was pressed: focus is handed on to what follows. */
export function changeAndFocus(
  root: RefObject<HTMLElement | null>,
  selector: string,
  change: () => void,
): void {
  flushSync(change);
  root.current?.querySelector<HTMLElement>(selector)?.focus();
}

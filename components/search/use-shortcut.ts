import { useEffect, useEffectEvent } from 'react';

/**
 * `:read-write` is any field that takes text. A list takes letters too, to find an option.
 * The field of a dialog that has just closed keeps the focus until the next frame.
 */
const TAKES_TYPING = ':is(:read-write, select):not(dialog:not([open]) *)';

/** Calls back on `/`, Ctrl+K or ⌘K, unless the reader is typing in a field. */
export function useShortcut(onPress: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    if (target instanceof Element && target.matches(TAKES_TYPING)) return;
    // Many keyboards need Shift for a slash.
    const isShortcut = ctrlKey || metaKey ? /^k$/i.test(key) && !shiftKey && !altKey : key === '/';
    if (!isShortcut) return;
    event.preventDefault();
    onPress();
  });

  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

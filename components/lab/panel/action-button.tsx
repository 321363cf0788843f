import type { ReactNode } from 'react';

interface Props {
  onPress: () => void;
  /** Unlike `disabled`, this leaves keyboard focus on a button that has just been pressed. */
  isUnavailable?: boolean;
  /** Said after the visible text, where several buttons share it. */
  subject?: string;
  children: ReactNode;
}

export function ActionButton({
  onPress,
  isUnavailable = false,
  subject,
  children,
}: Props): ReactNode {
  return (
    <button
      type="button"
      className="button"
      aria-disabled={isUnavailable || undefined}
      onClick={isUnavailable ? undefined : onPress}
    >
      {children}
      {subject && <span className="visually-hidden"> {subject}</span>}
    </button>
  );
}

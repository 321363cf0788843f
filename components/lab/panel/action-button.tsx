import type { ComponentProps, ReactNode } from 'react';

interface Props extends ComponentProps<'button'> {
  onPress: () => void;
  /** Unlike `disabled`, this leaves keyboard focus on a button that has just been pressed. */
  isUnavailable?: boolean;
  /** Said after the visible text, where several buttons share it. */
  subject?: string;
}

export function ActionButton(props: Props): ReactNode {
  const { onPress, isUnavailable, subject, className = '', children, ...button } = props;
  return (
    <button
      {...button}
      type="button"
      className={`button ${className}`}
      aria-disabled={isUnavailable || undefined}
      onClick={isUnavailable ? undefined : onPress}
    >
      {children}
      {subject && <span className="visually-hidden"> {subject}</span>}
    </button>
  );
}

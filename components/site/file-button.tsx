import type { ReactNode } from 'react';

interface Props {
  label: string;
  isDisabled?: boolean;
  onChoose: (file: File) => void;
}

export function FileButton({ label, isDisabled, onChoose }: Props): ReactNode {
  return (
    <label className="button">
      {label}
      <input
        type="file"
        className="visually-hidden"
        disabled={isDisabled}
        onChange={({ target }) => {
          if (target.files?.[0]) onChoose(target.files[0]);
          // Or choosing the same file again, after an edit, would do nothing.
          target.value = '';
        }}
      />
    </label>
  );
}

import { useId, useState, type ReactNode } from 'react';
import { ActionButton } from '../lab/panel/action-button';
import styles from './model.module.css';

/** A value, and the control that changes it. The control has a key, so that it can stand in a list. */
export type Controlled<Value> = [value: Value, control: ReactNode];

export interface Range {
  initial: number;
  min: number;
  max: number;
  /** The value in words, where the bare number says too little. */
  format?: (value: number) => string;
}

export function useSlider(
  label: string,
  { initial, min, max, format = String }: Range,
): Controlled<number> {
  const id = useId();
  const [value, setValue] = useState(initial);
  const slider = (
    <div key={label} className={styles.slider}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        {...{ min, max, value }}
        aria-valuetext={format(value)}
        onChange={({ target }) => setValue(target.valueAsNumber)}
      />
      <b aria-hidden>{format(value)}</b>
    </div>
  );
  return [value, slider];
}

export function useToggle(label: string, onChange?: () => void): Controlled<boolean> {
  const [isOn, setIsOn] = useState(false);
  function press(): void {
    setIsOn(!isOn);
    onChange?.();
  }
  return [
    isOn,
    <ActionButton key={label} aria-pressed={isOn} onPress={press}>
      {label}
    </ActionButton>,
  ];
}

interface Choice<Value> {
  initial: NoInfer<Value>;
  format?: (value: Value) => string;
  onChange?: () => void;
}

export function useChoice<Value extends string | number>(
  options: readonly Value[],
  { initial, format = String, onChange }: Choice<Value>,
): Controlled<Value> {
  const [chosen, setChosen] = useState<Value>(initial);
  function press(option: Value): void {
    setChosen(option);
    onChange?.();
  }
  const buttons = options.map((option) => (
    <ActionButton key={option} aria-pressed={option === chosen} onPress={() => press(option)}>
      {format(option)}
    </ActionButton>
  ));
  return [chosen, buttons];
}

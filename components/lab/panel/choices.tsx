import { useId, type ComponentProps, type ReactNode } from 'react';
import { useIsHydrated } from '../../site/use-is-hydrated';
import styles from './panel.module.css';

interface FieldProps {
  label: string;
  error?: string | null;
  children: (control: { id: string }) => ReactNode;
}

function Field({ label, error, children }: FieldProps): ReactNode {
  const id = useId();
  const control = { id, 'aria-invalid': Boolean(error), 'aria-describedby': `${id}-error` };
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {children(control)}
      <p id={`${id}-error`} className={styles.fieldError} aria-live="polite">
        {error}
      </p>
    </div>
  );
}

type TextFieldProps = Omit<FieldProps, 'children'> &
  Omit<ComponentProps<'input'>, 'onChange'> & { onChange: (text: string) => void };

export function TextField({ label, error, onChange, ...input }: TextFieldProps): ReactNode {
  return (
    <Field label={label} error={error}>
      {(control) => (
        <input
          {...control}
          {...input}
          autoComplete="off"
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  format: (value: Value) => string;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(
  props: ChoiceProps<Value> & { value: Value; error?: string },
): ReactNode {
  const { label, value, format, error, onChange } = props;
  // A choice made before the page's script has run would show, and change nothing.
  const isHydrated = useIsHydrated();
  const options = props.options.includes(value) ? props.options : [value, ...props.options];
  return (
    <Field label={label} error={error}>
      {(control) => (
        <select
          {...control}
          disabled={!isHydrated}
          value={value}
          onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}
        >
          {options.map((option) => (
            <option key={option} value={option}>
              {format(option)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface OptionsProps<Value> extends ChoiceProps<Value> {
  type: 'checkbox' | 'radio';
  chosen: Value[];
  mostChosen?: number;
  isLocked: boolean;
}

/** `onChange` gets the option that was pressed, whether that chose it or dropped it. */
export function Options<Value extends string>(props: OptionsProps<Value>): ReactNode {
  const { label, type, options, chosen, mostChosen = Infinity, format, onChange } = props;
  const name = useId();
  const isHydrated = useIsHydrated();
  return (
    <fieldset className={styles.options} disabled={props.isLocked || !isHydrated}>
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option}>
          <input
            type={type}
            name={name}
            checked={chosen.includes(option)}
            disabled={chosen.length >= mostChosen && !chosen.includes(option)}
            onChange={() => onChange(option)}
          />
          {format(option)}
        </label>
      ))}
    </fieldset>
  );
}

/** Settings that a run is started with, and that are therefore locked while it lasts. */
export function Settings({
  isLocked,
  label = 'Settings for the next run',
  children,
}: {
  label?: string;
  isLocked: boolean;
  children: ReactNode;
}): ReactNode {
  const isHydrated = useIsHydrated();
  return (
    <fieldset className={styles.settings} disabled={isLocked || !isHydrated} aria-label={label}>
      {children}
    </fieldset>
  );
}

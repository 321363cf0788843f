import { useId, type CSSProperties, type ReactNode, type Ref } from 'react';
import { useIsHydrated } from '../site/use-is-hydrated';
import styles from './model.module.css';

/** Every picture is drawn this wide, so that its text is as large on a phone as the page's. */
export const WIDTH = 360;

interface Props {
  title: string;
  /** The picture's height, beside its `WIDTH`. */
  height: number;
  /** All that the picture shows, in words. */
  caption: string;
  controls: ReactNode;
  /** Sliders that lie along the picture, and must line up with it. */
  rails?: ReactNode;
  children: ReactNode;
  ref?: Ref<HTMLElement>;
}

export function ModelFrame({
  title,
  height,
  caption,
  controls,
  rails,
  children,
  ref,
}: Props): ReactNode {
  return (
    <figure ref={ref} aria-label={`Model: ${title}`} className={styles.model}>
      <p className={styles.title} aria-hidden>
        <span>Model</span> {title}
      </p>
      {/* A slider that is moved before the page's script has run would change nothing. */}
      <fieldset disabled={!useIsHydrated()}>
        <svg viewBox={`0 0 ${WIDTH} ${height}`} aria-hidden>
          {children}
        </svg>
        {rails}
        {controls && <div className={styles.controls}>{controls}</div>}
      </fieldset>
      <figcaption aria-live="polite">{caption}</figcaption>
    </figure>
  );
}

export interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  /** The value in words, where the bare number says too little. */
  text?: string;
  onChange: (value: number) => void;
}

export function Slider({
  label,
  value,
  min,
  max,
  text = String(value),
  onChange,
}: SliderProps): ReactNode {
  const id = useId();
  return (
    <div className={styles.slider}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        {...{ min, max, value }}
        aria-valuetext={text}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <b aria-hidden>{text}</b>
    </div>
  );
}

interface ToggleProps {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  children: string;
}

export function Toggle({ isOn, onChange, children }: ToggleProps): ReactNode {
  return (
    <button type="button" className="button" aria-pressed={isOn} onClick={() => onChange(!isOn)}>
      {children}
    </button>
  );
}

/** Places what is inside by a transform, which glides, and which shifts no layout. */
export function At({
  x,
  y,
  opacity,
  children,
}: {
  x: number;
  y: number;
  opacity?: number;
  children: ReactNode;
}): ReactNode {
  const style: CSSProperties = { translate: `${x.toFixed(1)}px ${y.toFixed(1)}px`, opacity };
  return (
    <g className={styles.moving} style={style}>
      {children}
    </g>
  );
}

/** An urgent mail is a diamond, and a bulk mail a square. Both are centred on the origin. */
export function MailMark({
  kind,
  size = 12,
}: {
  kind: 'urgent' | 'bulk';
  size?: number;
}): ReactNode {
  const reach = size * 0.68;
  return kind === 'urgent' ? (
    <path className="urgent" d={`M0 ${-reach}l${reach} ${reach}L0 ${reach}L${-reach} 0z`} />
  ) : (
    <rect className="bulk" x={-size / 2} y={-size / 2} width={size} height={size} rx={2} />
  );
}

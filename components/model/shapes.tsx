import type { ComponentProps, CSSProperties, ReactNode } from 'react';
import { WIDTH } from './frame';
import styles from './model.module.css';

interface Place {
  x?: number;
  y?: number;
  opacity?: number;
}

/** Places what is inside by a transform, which glides, and which shifts no layout. */
export function At({
  x = 0,
  y = 0,
  opacity,
  children,
}: Place & { children: ReactNode }): ReactNode {
  const style: CSSProperties = { translate: `${x.toFixed(1)}px ${y.toFixed(1)}px`, opacity };
  return (
    <g className={styles.moving} style={style}>
      {children}
    </g>
  );
}

interface MailProps extends Place {
  kind: 'urgent' | 'bulk';
  size?: number;
}

/** An urgent mail is a diamond, and a bulk mail a square. Both are centred on their place. */
export function MailMark({ kind, size = 12, ...place }: MailProps): ReactNode {
  const reach = size * 0.68;
  return (
    <At {...place}>
      {kind === 'urgent' ? (
        <path className="urgent" d={`M0 ${-reach}l${reach} ${reach}L0 ${reach}L${-reach} 0z`} />
      ) : (
        <Box className="bulk" width={size} height={size} rx={2} />
      )}
    </At>
  );
}

type BoxProps = ComponentProps<'rect'> & Place & { width: number; height: number };

/** A rectangle that is centred on its place. */
export function Box({ x = 0, y = 0, ...rect }: BoxProps): ReactNode {
  return <rect {...rect} x={x - rect.width / 2} y={y - rect.height / 2} />;
}

/** Small words at the picture's left edge, and perhaps others at its right. */
export function Heading({
  y = 10,
  left,
  right,
}: {
  y?: number;
  left?: string;
  right?: string;
}): ReactNode {
  return (
    <g className="note" transform={`translate(0 ${y})`}>
      <text className="start">{left}</text>
      <text className="end" x={WIDTH}>
        {right}
      </text>
    </g>
  );
}

import type { ReactNode } from 'react';
import { formatCount } from '@/lib/lab/format';
import type { Frame } from '@/lib/lab/frame';
import { UnfairMark } from '../panel/fairness';
import styles from './round.module.css';

export interface RowFigure {
  label: string;
  text: string;
  verdict?: 'good' | 'bad';
}

/** A count of something unwanted. None is good only once no more can come. */
export function harmFigure(
  label: string,
  count: number | null | undefined,
  isFinal = false,
): RowFigure {
  const ofNone = count === 0 && isFinal ? 'good' : undefined;
  return { label, text: formatCount(count), verdict: count ? 'bad' : ofNone };
}

export function isDisturbed(frame: Frame | null): boolean {
  return Object.values(frame?.measurements ?? {}).some((result) => result.isDisturbed);
}

interface FiguresProps {
  figures: RowFigure[];
  isUnfair?: boolean;
}

export function Figures({ figures, isUnfair }: FiguresProps): ReactNode {
  return (
    <div className={styles.figures}>
      {figures.map(({ label, text, verdict }) => (
        <p key={label}>
          <span>{label}</span> <strong data-verdict={verdict}>{text}</strong>
        </p>
      ))}
      {isUnfair && <UnfairMark />}
    </div>
  );
}

interface Props extends FiguresProps {
  title: string;
  note: string;
  control?: ReactNode;
  children: ReactNode;
}

/** One of the things that a lab compares: its name, its picture and its figures. */
export function ComparedRow(props: Props): ReactNode {
  const { title, note, control, figures, isUnfair, children } = props;
  return (
    <div role="group" aria-label={title} className={styles.row}>
      <div className={styles.title}>
        <p>
          <strong>{title}</strong> <span>{note}</span>
        </p>
        {control}
      </div>
      <div className={styles.picture}>{children}</div>
      <Figures figures={figures} isUnfair={isUnfair} />
    </div>
  );
}

import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { ShownKey } from '@/lib/workbench/choices';
import type { Preview } from '@/lib/workbench/preview';
import { Select } from '../lab/panel/choices';
import { KeyText, symbolFor } from './key-text';
import styles from './workbench.module.css';

/** A word, a run of spaces, or any other character. */
const PIECE = /[\p{L}\p{N}\p{M}]+| +|[^]/gu;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  examples: Preview['examples'];
  onShow: (shown: ShownKey) => void;
}

/** A row cut into pieces. They are buttons, since a finger cannot select a few letters of text. */
function Pieces({ text, onShow }: { text: string } & Pick<Props, 'onShow'>): ReactNode {
  const pieces = [...text.matchAll(PIECE)];
  const [ends, setEnds] = useState<[anchor: number, other: number] | null>(null);
  const [focused, setFocused] = useState(0);
  const dragStart = useRef<number | null>(null);
  const helpId = useId();
  const [first, last] = ends ? [Math.min(...ends), Math.max(...ends)] : [0, -1];
  const start = pieces[first]?.index ?? 0;
  const end = pieces[last + 1]?.index ?? text.length;

  /** The first press marks one end and the second the other. A third starts again. */
  function press(at: number): void {
    if (!ends || first < last) setEnds([at, at]);
    else setEnds(at === first ? null : [first, at]);
  }

  function move(event: KeyboardEvent<HTMLElement>): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(pieces.length - 1, focused + step));
    if (event.shiftKey) setEnds([ends?.[0] ?? focused, next]);
    event.currentTarget.querySelectorAll('button')[next]?.focus();
  }

  return (
    <>
      <p id={helpId} className="secondary">
        Press the key’s first piece, then its last. You can also drag, or hold Shift and use the
        arrow keys. The same part is taken from every row.
      </p>
      <div
        className={`row ${styles.pieces}`}
        role="toolbar"
        aria-label="Pieces of the row"
        aria-describedby={helpId}
        onKeyDown={move}
      >
        {pieces.map(([piece], at) => (
          <button
            key={at}
            type="button"
            className="button"
            tabIndex={at === focused ? 0 : -1}
            aria-label={/^\s/.test(piece) ? (piece === '\t' ? 'tab' : 'space') : undefined}
            aria-pressed={first <= at && at <= last}
            onFocus={() => setFocused(at)}
            onClick={() => press(at)}
            onPointerDown={() => (dragStart.current = at)}
            onPointerUp={() => (dragStart.current = null)}
            onPointerEnter={({ buttons }) => {
              if (buttons === 1 && dragStart.current !== null) setEnds([dragStart.current, at]);
            }}
          >
            {/^[\s\p{C}]/u.test(piece) ? symbolFor(piece.charAt(0)) : piece}
          </button>
        ))}
      </div>
      <button
        type="button"
        className="button primary"
        aria-disabled={!ends}
        onClick={() => ends && onShow({ text, start, end })}
      >
        <span>
          Use {ends ? <KeyText text={text.slice(start, end)} /> : 'the selection'} as the key
        </span>
      </button>
    </>
  );
}

/** Lets the reader select the key in one row. */
export function KeyPicker({ examples, onShow }: Props): ReactNode {
  const [number, setNumber] = useState<number>();
  const example = examples.find((row) => row.number === number) ?? examples[0];
  if (!example) return null;
  return (
    <div className={styles.picker}>
      <Pieces key={example.text} text={example.text} onShow={onShow} />
      {examples.length > 1 && (
        <Select
          label="Show it in"
          value={example.number}
          options={examples.map((row) => row.number)}
          format={(row) => `row ${row}`}
          onChange={setNumber}
        />
      )}
    </div>
  );
}

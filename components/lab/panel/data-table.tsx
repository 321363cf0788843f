import type { ReactNode } from 'react';
import styles from './data-table.module.css';

interface Row {
  /** Needed only where rows change places. */
  key?: string;
  heading: ReactNode;
  cells: ReactNode[];
}

interface Props {
  caption: string;
  /** The first names the rows; the rest name the cells. */
  columns: string[];
  rows: Row[];
}

/** A table of live figures. On a narrow screen each row folds into a labelled block. */
export function DataTable({ caption, columns, rows }: Props): ReactNode {
  return (
    <table className={styles.table}>
      <caption className="visually-hidden">{caption}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, heading, cells }, place) => (
          <tr key={key ?? place}>
            <th scope="row">{heading}</th>
            {cells.map((cell, index) => (
              <td key={index} data-column={columns[index + 1]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

import type { ReactNode } from "react";
import { Empty } from "./states";

export interface TableColumn<T> {
  title: string;
  cell: (row: T) => ReactNode;
  look?: "number" | "code" | "prose";
}

interface Props<T> {
  rows: T[];
  columns: TableColumn<T>[];
  empty: string;
}

/** For the console's own short lists. Results of queries go into a Grid. */
export function DataTable<T>({ rows, columns, empty }: Props<T>): ReactNode {
  if (rows.length === 0) return <Empty title={empty} />;
  return (
    <div className="data-table">
      <table>
        <thead>
          <tr>
            {columns.map(({ title, look }) => (
              <th key={title} scope="col" className={look}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {columns.map(({ title, cell, look }) => (
                <td key={title} className={look}>
                  {cell(row) ?? <span className="muted">–</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

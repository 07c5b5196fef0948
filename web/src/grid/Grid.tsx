import { useId, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { cellText, isNumeric, typeName } from "../api/cells";
import type { ResultSet } from "../api/statements";
import { count } from "../ui/format";
import { useSize } from "../ui/useSize";
import { columnWidths, GUTTER_WIDTH, moved, ROW_HEIGHT, scrollTo, type Spot } from "./geometry";
import { nextOrder, sorted, type Order } from "./sorting";

const OVERSCAN = 8;
const LONGEST_IN_CELL = 200;

/** Draws only the rows in sight. The chosen cell's whole value appears below them. */
export function Grid({ result, label }: { result: ResultSet; label: string }): ReactNode {
  const { columns, timeZone } = result;
  const frame = useRef<HTMLDivElement>(null);
  const chosenId = useId();
  const page = Math.ceil(useSize(frame).height / ROW_HEIGHT);
  const [top, setTop] = useState(0);
  const [order, setOrder] = useState<Order | null>(null);
  const [spot, setSpot] = useState<Spot | null>(null);
  const rows = useMemo(() => sorted(result.rows, result.columns, order), [result, order]);
  const widths = useMemo(() => columnWidths(result), [result]);
  const first = Math.max(top - OVERSCAN, 0);
  const tracks = { gridTemplateColumns: `${[GUTTER_WIDTH, ...widths].join("px ")}px` };

  function textAt({ row, column }: Spot): string | null {
    const cell = rows[row]?.[column] ?? null;
    return cell !== null && columns[column] ? cellText(cell, columns[column], timeZone) : null;
  }

  function press(event: KeyboardEvent<HTMLElement>): void {
    const last = { row: rows.length - 1, column: columns.length - 1 };
    const from = spot ?? { row: -1, column: 0 };
    const next = moved(from, event.key, event.ctrlKey || event.metaKey, page - 2, last);
    if (next) {
      setSpot(next);
      scrollTo(next, widths, event.currentTarget);
    } else if (event.key === "Enter" && from.row < 0) setOrder(nextOrder(order, from.column));
    else if (event.key === "Escape") setSpot(null);
    else return;
    event.preventDefault();
  }

  function cellProps(row: number, column: number, numeric: boolean): object {
    const chosen = spot?.row === row && spot.column === column;
    return { id: chosen ? chosenId : undefined, "aria-selected": chosen, "data-numeric": numeric };
  }

  return (
    <div className="grid-frame">
      <div
        ref={frame}
        className="grid"
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={spot ? chosenId : undefined}
        onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
        onKeyDown={press}
        onCopy={(event) => {
          if (!spot || getSelection()?.toString()) return;
          event.clipboardData.setData("text/plain", textAt(spot) ?? "");
          event.preventDefault();
        }}
      >
        <div role="row" className="grid-head" aria-rowindex={1} style={tracks}>
          <span className="gutter" aria-hidden="true" />
          {columns.map((column, i) => (
            <span
              key={i}
              role="columnheader"
              title={`${column.name} ${typeName(column)}`}
              aria-sort={
                order?.column !== i ? "none" : order.descending ? "descending" : "ascending"
              }
              onClick={() => setOrder(nextOrder(order, i))}
              {...cellProps(-1, i, isNumeric(column))}
            >
              {column.name}
            </span>
          ))}
        </div>
        <div
          role="rowgroup"
          style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}
        >
          {rows.slice(first, top + page + OVERSCAN).map((_, offset) => {
            const row = first + offset;
            return (
              <div key={row} role="row" aria-rowindex={row + 2} style={tracks}>
                <span className="gutter" aria-hidden="true">
                  {count(row + 1)}
                </span>
                {columns.map((column, i) => (
                  <span
                    key={i}
                    role="gridcell"
                    onClick={() => setSpot({ row, column: i })}
                    {...cellProps(row, i, isNumeric(column))}
                  >
                    {textAt({ row, column: i })?.slice(0, LONGEST_IN_CELL) ?? <i>NULL</i>}
                  </span>
                ))}
              </div>
            );
          })}
        </div>
        {rows.length === 0 && <p className="state">No rows</p>}
      </div>
      {spot && spot.row >= 0 && (
        <pre className="grid-value" tabIndex={0} aria-label="Value of the chosen cell">
          {textAt(spot) ?? "NULL"}
        </pre>
      )}
    </div>
  );
}

import { isNumeric, isTemporal, type Cell, type Column } from "../api/cells";

export interface Order {
  column: number;
  descending: boolean;
}

function keyOf(cell: string, column: Column): string | number | bigint {
  if (column.type === "real") {
    const special = { inf: Infinity, "-inf": -Infinity, nan: Infinity }[cell.toLowerCase()];
    return special ?? Number(cell);
  }
  // The values of a column have one scale, and may have more digits than a double.
  if (isNumeric(column) || isTemporal(column)) return BigInt(cell.replace(/\.| .*/g, ""));
  return cell;
}

/** NULL comes last either way. */
export function sorted(rows: Cell[][], columns: Column[], order: Order | null): Cell[][] {
  const column = order && columns[order.column];
  if (!column) return rows;
  const sign = order.descending ? -1 : 1;
  return rows
    .map((row) => {
      const cell = row[order.column] ?? null;
      return { row, key: cell === null ? null : keyOf(cell, column) };
    })
    .sort(({ key: a }, { key: b }) => {
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return a < b ? -sign : sign;
    })
    .map(({ row }) => row);
}

/** Ascending, descending, and then as the rows came. */
export function nextOrder(order: Order | null, column: number): Order | null {
  if (order?.column !== column) return { column, descending: false };
  return order.descending ? null : { column, descending: true };
}

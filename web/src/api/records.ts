import type { Cell, Column } from "./cells";
import { execute, resultOf, type StatementOptions } from "./statements";

function valueOf(cell: Cell, { type }: Column): unknown {
  if (cell === null) return null;
  if (type === "fixed" || type === "real") return Number(cell);
  if (type === "boolean") return cell === "1";
  if (type.startsWith("timestamp")) return parseFloat(cell) * 1000;
  return ["variant", "array", "object"].includes(type) ? JSON.parse(cell) : cell;
}

/**
 * Runs one of the console's own statements. Rows are objects by lower-case column name, with
 * timestamps as milliseconds since 1970.
 */
export async function select<T>(sql: string, options?: StatementOptions): Promise<T[]> {
  const { columns, rows } = await resultOf(await execute(sql, options));
  return rows.map(
    (row) =>
      Object.fromEntries(
        columns.map((column, i) => [column.name.toLowerCase(), valueOf(row[i] ?? null, column)]),
      ) as T,
  );
}

export async function selectOne<T>(sql: string, options?: StatementOptions): Promise<T> {
  const [row] = await select<T>(sql, options);
  if (row === undefined) throw new Error("The statement gave no rows.");
  return row;
}

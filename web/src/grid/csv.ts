import { cellText, isNumeric, type Cell, type Column } from "../api/cells";

const SIGN = "[=+\\-@＝＋－＠]";
/** Spreadsheets skip blanks and control characters, and some then take a tab for a sign. */
const FORMULA_START = new RegExp(`^(?:[\\s\\p{Cc}]*${SIGN}|[\\t\\r\\n])`, "u");
/** Where a spreadsheet that splits at semicolons or tabs, and so misses our quotes, starts a cell. */
const FORMULA_INSIDE = new RegExp(`(?<=[;\\t\\r\\n])(?="*${SIGN})`, "gu");

function textField(text: string): string {
  const guard = FORMULA_START.test(text) ? "'" : "";
  return `"${guard}${text.replace(FORMULA_INSIDE, "'").replaceAll('"', '""')}"`;
}

function field(cell: Cell, column: Column, timeZone: string): string {
  if (cell === null) return "";
  if (isNumeric(column) && Number.isFinite(Number(cell))) return cell;
  return textField(cellText(cell, column, timeZone));
}

/** The byte order mark has spreadsheets read UTF-8. */
export function csvHeader(columns: Column[]): string {
  return `\uFEFF${columns.map(({ name }) => textField(name)).join(",")}\r\n`;
}

export function csvLines(rows: Cell[][], columns: Column[], timeZone: string): string {
  const line = (row: Cell[]): string =>
    columns.map((column, i) => field(row[i] ?? null, column, timeZone)).join(",");
  return rows.map((row) => `${line(row)}\r\n`).join("");
}

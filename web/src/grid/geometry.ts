import { cellText } from "../api/cells";
import type { ResultSet } from "../api/statements";

export const ROW_HEIGHT = 28;
export const GUTTER_WIDTH = 64;
/** Browsers cannot scroll through much more. */
export const MAX_GRID_ROWS = 500_000;

const CHARACTER_WIDTH = 7.6;
const SAMPLE = 200;

export interface Spot {
  /** -1 is the heading. */
  row: number;
  column: number;
}

export function columnWidths({ columns, rows, timeZone }: ResultSet): number[] {
  const sample = [...rows.slice(0, SAMPLE), ...rows.slice(-SAMPLE)];
  return columns.map((column, i) => {
    const lengths = sample.map((row) => (row[i] ? cellText(row[i], column, timeZone).length : 4));
    const longest = Math.max(column.name.length + 3, ...lengths);
    const widest = columns.length === 1 ? 1000 : 420;
    return Math.round(Math.min(Math.max(longest * CHARACTER_WIDTH + 26, 80), widest));
  });
}

/** Where a key leads from `spot`, or null if it moves nothing. `last` is the last cell. */
export function moved(
  spot: Spot,
  key: string,
  jump: boolean,
  page: number,
  last: Spot,
): Spot | null {
  const change: Partial<Spot> | undefined = {
    ArrowUp: { row: spot.row - 1 },
    ArrowDown: { row: spot.row + 1 },
    ArrowLeft: { column: spot.column - 1 },
    ArrowRight: { column: spot.column + 1 },
    PageUp: { row: spot.row - page },
    PageDown: { row: spot.row + page },
    Home: jump ? { row: 0 } : { column: 0 },
    End: jump ? { row: last.row } : { column: last.column },
  }[key];
  if (!change) return null;
  const { row, column } = { ...spot, ...change };
  return {
    row: Math.min(Math.max(row, -1), last.row),
    column: Math.min(Math.max(column, 0), last.column),
  };
}

export function scrollTo({ row, column }: Spot, widths: number[], frame: HTMLElement): void {
  const left = widths.slice(0, column).reduce((sum, width) => sum + width, 0);
  const right = left + (widths[column] ?? 0) + GUTTER_WIDTH;
  const bottom = (row + 2) * ROW_HEIGHT;
  frame.scrollLeft = Math.min(Math.max(frame.scrollLeft, right - frame.clientWidth), left);
  frame.scrollTop = Math.min(
    Math.max(frame.scrollTop, bottom - frame.clientHeight),
    row * ROW_HEIGHT,
  );
}

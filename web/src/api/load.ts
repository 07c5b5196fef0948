import { submit } from "./statements";

export interface LoadReport {
  file: string;
  skipped: boolean;
  rows: number;
  notes: string;
}

/** `firn load`, with the worksheets' role and schema. */
export async function loadFile(
  file: File,
  table: string,
  options: Record<string, string>,
): Promise<LoadReport> {
  const query = new URLSearchParams({ ...options, table, file: file.name });
  const { rowset } = await submit("worksheets", `/console/api/load?${query}`, file);
  const [, status, rows, notes] = rowset?.[0] ?? [];
  return { file: file.name, skipped: status === "SKIPPED", rows: Number(rows), notes: notes ?? "" };
}

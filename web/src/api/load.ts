export interface LoadReport {
  file: string;
  skipped: boolean;
  rows: number;
  notes: string;
}
export async function loadFile(file: File, table: string, options: Record<string, string>): Promise<LoadReport> {
  throw new Error(file.name + table + options);
}

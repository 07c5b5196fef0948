import { useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { loadFile, type LoadReport } from "../api/load";
import { FormDialog } from "../ui/FormDialog";

/** Options of `firn load`, whose messages name them so. */
const CHOICES: Record<string, string[]> = {
  header: ["yes", "no"],
  "date-order": ["dmy", "mdy", "ymd"],
  "decimal-mark": ["point", "comma"],
  "serial-dates": ["yes", "no"],
};
const TEXTS = ["delimiter", "encoding", "skip-lines", "skip-last", "null", "text", "skip-column"];

interface Props {
  onLoaded: (report: LoadReport) => void;
  onClose: () => void;
}

export function UploadDialog({ onLoaded, onClose }: Props): ReactNode {
  const client = useQueryClient();

  async function upload(field: (name: string) => string, form: FormData): Promise<void> {
    const given = [...Object.keys(CHOICES), ...TEXTS, "force"].filter((name) => field(name));
    const options = Object.fromEntries(given.map((name) => [name, field(name)]));
    onLoaded(await loadFile(form.get("file") as File, field("table"), options));
    void client.invalidateQueries({ queryKey: ["catalog"] });
  }

  return (
    <FormDialog
      title="Upload a file into a table"
      action="Upload"
      onSubmit={upload}
      onClose={onClose}
    >
      <label>
        File
        <input name="file" type="file" required />
      </label>
      <label>
        Table
        <input name="table" placeholder="orders, or raw.public.orders" required />
      </label>
      <p className="muted">
        CSV, JSON or Parquet, plain or gzipped. A missing table is created. All rows load, or none.
      </p>
      <details>
        <summary>Options</summary>
        <div className="form-grid">
          {Object.entries(CHOICES).map(([name, values]) => (
            <label key={name}>
              --{name}
              <select name={name}>
                <option value="">detect</option>
                {values.map((value) => (
                  <option key={value}>{value}</option>
                ))}
              </select>
            </label>
          ))}
          {TEXTS.map((name) => (
            <label key={name}>
              --{name}
              <input name={name} />
            </label>
          ))}
          <label className="check">
            <input name="force" type="checkbox" value="yes" />
            --force
          </label>
        </div>
      </details>
    </FormDialog>
  );
}

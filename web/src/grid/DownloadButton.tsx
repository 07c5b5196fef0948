import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { chunksOf, type ResultSet } from "../api/statements";
import { Icon } from "../ui/Icon";
import { csvHeader, csvLines } from "./csv";

const LINK_LIFETIME_MS = 60_000;

/** All rows, also those that the grid leaves out. */
async function download({ answer, columns, timeZone }: ResultSet, name: string): Promise<void> {
  const parts = [new Blob([csvHeader(columns)])];
  for await (const rows of chunksOf(answer))
    parts.push(new Blob([csvLines(rows, columns, timeZone)]));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "text/csv" }));
  link.download = `${name}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MS);
}

export function DownloadButton({ result, name }: { result: ResultSet; name: string }): ReactNode {
  const work = useMutation({ mutationFn: () => download(result, name) });
  return (
    <>
      {work.error && (
        <span role="alert" className="tone-bad toned">
          {work.error.message}
        </span>
      )}
      <button className="quiet" disabled={work.isPending} onClick={() => work.mutate()}>
        {work.isPending ? <span className="spinner" /> : <Icon name="download" />}
        Download CSV
      </button>
    </>
  );
}

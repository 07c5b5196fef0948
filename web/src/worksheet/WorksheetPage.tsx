import type { EditorView } from "@codemirror/view";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState, type ReactNode, type RefObject } from "react";
import type { LoadReport } from "../api/load";
import { navigate, urlOf, useLocation, useTitle } from "../shell/location";
import { counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { Async, Notice } from "../ui/states";
import { draftOf } from "./drafts";
import { Explorer } from "./Explorer";
import { listWorksheets, readWorksheet, unusedName } from "./saved";
import { Sheet } from "./Sheet";
import { SheetActions } from "./SheetActions";
import { UploadDialog } from "./UploadDialog";

function OpenSheet({
  name,
  viewRef,
}: {
  name: string;
  viewRef: RefObject<EditorView | null>;
}): ReactNode {
  const query = useQuery({
    queryKey: ["worksheet", name],
    queryFn: async () => {
      await draftOf(name).save();
      return draftOf(name).unsaved ?? readWorksheet(name);
    },
    gcTime: 0,
  });
  return (
    <Async query={query}>
      {(text) => (
        <Sheet
          name={name}
          initialText={text}
          viewRef={viewRef}
          actions={<SheetActions name={name} />}
        />
      )}
    </Async>
  );
}

function SheetList({
  names,
  current,
}: {
  names: string[];
  current: string | undefined;
}): ReactNode {
  const all = current && !names.includes(current) ? [...names, current] : names;
  return (
    <nav className="sheet-list" aria-label="Worksheets">
      <header>
        <h2>Worksheets</h2>
        <Link
          to={urlOf("worksheets", { name: unusedName(all) })}
          className="button quiet"
          aria-label="New worksheet"
          title="New worksheet"
        >
          <Icon name="plus" />
        </Link>
      </header>
      {all.map((name) => (
        <Link
          key={name}
          to={urlOf("worksheets", { name })}
          className="item"
          current={name === current}
        >
          <Icon name="file" />
          <span className="clipped">{name}</span>
        </Link>
      ))}
    </nav>
  );
}

function Loaded({ report, onClose }: { report: LoadReport; onClose: () => void }): ReactNode {
  const outcome = report.skipped ? "skipped" : `loaded ${counted(report.rows, "row")}`;
  return (
    <Notice tone={report.skipped ? "warn" : "good"}>
      <span>{`${report.file}: ${outcome}.\n${report.notes}`.trim()}</span>
      <button onClick={onClose}>Dismiss</button>
    </Notice>
  );
}

export default function WorksheetPage(): ReactNode {
  const { name } = useLocation().params;
  const view = useRef<EditorView>(null);
  const [uploading, setUploading] = useState(false);
  const [report, setReport] = useState<LoadReport | null>(null);
  // Leaving a worksheet may save it for the first time.
  const list = useQuery({
    queryKey: ["worksheets", name],
    queryFn: listWorksheets,
    placeholderData: (last) => last,
    gcTime: 0,
  });
  const first = list.data && !list.isFetching ? (list.data[0] ?? unusedName([])) : null;
  useTitle(name ?? "Worksheets");
  useEffect(() => {
    if (!name && first) navigate(urlOf("worksheets", { name: first }), "replace");
  }, [name, first]);

  function insert(text: string): void {
    view.current?.dispatch(view.current.state.replaceSelection(text));
    view.current?.focus();
  }

  return (
    <div className="workbench">
      <aside>
        <Async query={list}>{(names) => <SheetList names={names} current={name} />}</Async>
        <Explorer onInsert={insert} />
        <button onClick={() => setUploading(true)}>
          <Icon name="upload" />
          Upload a file
        </button>
      </aside>
      <div className="sheet">
        {report && <Loaded report={report} onClose={() => setReport(null)} />}
        {name && <OpenSheet key={name} name={name} viewRef={view} />}
      </div>
      {uploading && <UploadDialog onLoaded={setReport} onClose={() => setUploading(false)} />}
    </div>
  );
}

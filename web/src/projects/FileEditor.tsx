import { yaml } from "@codemirror/lang-yaml";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Editor } from "../editor/Editor";
import { navigate, useLocation } from "../shell/location";
import { counted } from "../ui/format";
import { FormDialog } from "../ui/FormDialog";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { Failure } from "../ui/states";
import { isProjectFile, MANIFEST, type Snapshot } from "./source";
import type { Edits, ProjectFiles } from "./useFiles";

const yamlLanguage = yaml();

function folderOf(path = ""): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

function FileList({
  paths,
  current,
  edits,
}: {
  paths: string[];
  current: string;
  edits: Edits;
}): ReactNode {
  const { urlWith } = useLocation();
  return paths.map((path, i) => (
    <div key={path}>
      {folderOf(path) !== folderOf(paths[i - 1]) && <h3 className="clipped">{folderOf(path)}</h3>}
      <Link to={urlWith({ file: path })} className="item" current={path === current}>
        <Icon name="file" />
        <span className="clipped">{path.slice(folderOf(path).length)}</span>
        {path in edits && <span className="end muted">edited</span>}
      </Link>
    </div>
  ));
}

export function FileEditor({
  files,
  snapshot,
}: {
  files: ProjectFiles;
  snapshot: Snapshot;
}): ReactNode {
  const { params, urlWith } = useLocation();
  const [adding, setAdding] = useState(false);
  const [discards, setDiscards] = useState(0);
  const save = useMutation({ mutationFn: files.save });
  const texts = { ...snapshot.files, ...files.edits };
  const paths = Object.keys(texts)
    .filter((path) => texts[path] !== null)
    .sort();
  const path = paths.find((each) => each === params.file) ?? MANIFEST;
  const changes = Object.keys(files.edits).length;

  async function add(name: string): Promise<void> {
    if (!isProjectFile(name) || name === MANIFEST)
      throw new Error("Name a .sql file under sources/definitions or sources/macros.");
    if (!paths.includes(name)) files.edit(name, "");
    navigate(urlWith({ file: name }));
  }

  function discard(): void {
    files.discard();
    setDiscards(discards + 1);
  }

  return (
    <div className="card files">
      <nav aria-label="Files">
        <FileList paths={paths} current={path} edits={files.edits} />
        {files.editable && (
          <button className="quiet" onClick={() => setAdding(true)}>
            <Icon name="plus" />
            New file
          </button>
        )}
      </nav>
      <div>
        <header className="toolbar">
          <h2 className="clipped">{path}</h2>
          <span className="end muted" role="status">
            {!files.editable
              ? "Read-only: edit it in git"
              : changes > 0
                ? counted(changes, "unsaved file")
                : "Saved"}
          </span>
          {files.editable && (
            <>
              <button
                className="quiet"
                disabled={path === MANIFEST}
                onClick={() => files.edit(path, null)}
              >
                Remove file
              </button>
              <button disabled={changes === 0} onClick={discard}>
                Discard
              </button>
              <button
                className="primary"
                disabled={changes === 0 || save.isPending}
                onClick={() => save.mutate()}
              >
                Save
              </button>
            </>
          )}
        </header>
        {save.error && <Failure error={save.error} />}
        <Editor
          key={[path, discards, snapshot.files[path]].join("\n")}
          label={path}
          initialText={texts[path] ?? ""}
          extension={path === MANIFEST ? yamlLanguage : undefined}
          onChange={files.editable ? (text) => files.edit(path, text) : undefined}
        />
      </div>
      {adding && (
        <FormDialog
          title="New file"
          action="Add"
          onSubmit={(field) => add(field("path"))}
          onClose={() => setAdding(false)}
        >
          <label>
            Path
            <input name="path" defaultValue="sources/definitions/" required />
          </label>
        </FormDialog>
      )}
    </div>
  );
}

import { keymap, placeholder, type EditorView } from "@codemirror/view";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, type ReactNode, type RefObject } from "react";
import { currentLogin } from "../api/login";
import { written } from "../api/sqlText";
import { useStored } from "../api/storedValue";
import { Editor } from "../editor/Editor";
import { dialect, plainSql } from "../editor/language";
import { Icon } from "../ui/Icon";
import { useCatalog } from "./catalog";
import { nameCompletion } from "./completion";
import { draftOf, useSaveStatus, type Draft } from "./drafts";
import { markFailure, type PlacedFailure } from "./failure";
import { Results } from "./Results";
import { useRunner } from "./run";
import { statementAt, statementsOf } from "./script";

function SessionContext(): ReactNode {
  const { role, database, schema } = useStored(currentLogin)?.worksheets ?? {};
  const path = written([database ?? [], schema ?? []].flat()) || "no database";
  return (
    <span className="end muted clipped" title="USE changes these">
      {role} · {path}
    </span>
  );
}

function SaveStatus({ draft }: { draft: Draft }): ReactNode {
  const status = useSaveStatus(draft);
  if (!(status instanceof Error))
    return <span className="muted">{status === "saved" ? "Saved" : "Saving…"}</span>;
  return (
    <button
      className="quiet toned tone-bad"
      title={status.message}
      onClick={() => void draft.save()}
    >
      <Icon name="alert" />
      Not saved: try again
    </button>
  );
}

interface Props {
  name: string;
  initialText: string;
  viewRef: RefObject<EditorView | null>;
  actions: ReactNode;
}

export function Sheet({ name, initialText, viewRef, actions }: Props): ReactNode {
  const client = useQueryClient();
  const catalog = useCatalog().data;
  const draft = draftOf(name);
  const { run, start } = useRunner(name);

  function launch(all: boolean): boolean {
    if (!viewRef.current) return false;
    const { doc, selection } = viewRef.current.state;
    const { from, to, empty } = selection.main;
    const script = doc.toString();
    start(script, async () => {
      if (all) return statementsOf(script);
      if (!empty) return statementsOf(script.slice(from, to), from);
      return statementAt(await statementsOf(script), script, from);
    });
    return true;
  }

  function showFailure({ from }: PlacedFailure): void {
    const view = viewRef.current;
    view?.dispatch({
      selection: { anchor: Math.min(from, view.state.doc.length) },
      scrollIntoView: true,
    });
    view?.focus();
  }

  const latestLaunch = useRef(launch);
  useEffect(() => {
    latestLaunch.current = launch;
  });
  useEffect(() => {
    if (viewRef.current) markFailure(viewRef.current, run);
  }, [viewRef, run]);
  useEffect(() => () => void draft.save(), [draft]);
  const extension = useMemo(
    () => [
      keymap.of([
        { key: "Mod-Enter", run: () => latestLaunch.current(false) },
        { key: "Mod-Shift-Enter", run: () => latestLaunch.current(true) },
        { key: "Mod-s", run: () => Boolean(draft.save()) },
      ]),
      placeholder("Write SQL here. Ctrl Space completes names."),
      plainSql,
      catalog ? dialect.language.data.of({ autocomplete: nameCompletion(catalog, client) }) : [],
    ],
    [catalog, client, draft],
  );

  return (
    <>
      <header className="toolbar">
        <h1 className="clipped">{name}</h1>
        <SaveStatus draft={draft} />
        {actions}
        <SessionContext />
        {run?.stop && <button onClick={() => run.stop?.abort()}>Cancel</button>}
        <button aria-disabled={!!run?.stop} title="Ctrl Shift Enter" onClick={() => launch(true)}>
          Run all
        </button>
        <button
          className="primary"
          aria-disabled={!!run?.stop}
          title="Ctrl Enter"
          onClick={() => launch(false)}
        >
          <Icon name="play" />
          Run
        </button>
      </header>
      <Editor
        label="SQL"
        initialText={initialText}
        onChange={draft.change}
        extension={extension}
        viewRef={viewRef}
      />
      <section className="results" aria-label="Results">
        <Results name={name} run={run} onShowFailure={showFailure} />
      </section>
    </>
  );
}

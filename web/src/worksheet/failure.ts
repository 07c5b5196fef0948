import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { ServerError } from "../api/http";
import type { Run } from "./run";
import { offsetOf } from "./script";

/** An error, placed in the worksheet and not in its statement. */
export interface PlacedFailure {
  message: string;
  from: number;
  to: number;
}

const TOKEN = /^(?:[\w$]+|"[^"\n]*"|'[^'\n]*'|\S)/u;

export function failureOf(run: Run | undefined): PlacedFailure | null {
  const step = run?.steps.at(-1);
  if (!run || !step?.error) return null;
  const place = step.error instanceof ServerError ? step.error.place : undefined;
  if (!place) {
    const firstLine = step.text.split("\n", 1)[0] ?? "";
    return { message: step.error.message, from: step.from, to: step.from + firstLine.length };
  }
  const offset = Math.min(offsetOf(step.text, place), step.text.trimEnd().length - 1);
  const from = step.from + offset;
  const lines = run.script.slice(0, from).split("\n");
  const where = `Line ${lines.length}, column ${[...(lines.at(-1) ?? "")].length + 1}: `;
  return {
    message: where + step.error.message.replace(`line ${place.line}, column ${place.column}: `, ""),
    from,
    to: from + (TOKEN.exec(step.text.slice(offset))?.[0].length ?? 1),
  };
}

/** Underlines the run's error, unless the text has changed since and its place is in doubt. */
export function markFailure(view: EditorView, run: Run | undefined): void {
  const failure = view.state.doc.toString() === run?.script ? failureOf(run) : null;
  const marks =
    failure && failure.to > failure.from ? [{ ...failure, severity: "error" as const }] : [];
  view.dispatch(setDiagnostics(view.state, marks));
}

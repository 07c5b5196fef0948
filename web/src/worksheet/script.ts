import { dataOf } from "../api/http";
import { callInSession } from "../api/login";

export interface Statement {
  text: string;
  /** Where it starts in the worksheet. */
  from: number;
}

/** The server splits, since only it knows where a scripting block ends. */
export async function statementsOf(script: string, offset = 0): Promise<Statement[]> {
  const reply = await callInSession<{ text: string; line: number }[]>(
    "pages",
    "/console/api/split",
    {
      body: { text: script },
    },
  );
  const lineStarts = [0, ...[...script.matchAll(/\n/g)].map(({ index }) => index + 1)];
  let end = 0;
  return dataOf(reply).map(({ text, line }) => {
    const from = script.indexOf(text, Math.max(end, lineStarts[line - 1] ?? 0));
    end = from + text.length;
    return { text, from: offset + from };
  });
}

/** The statement that the cursor is in or after, or one that starts later on its line. */
export function statementAt(statements: Statement[], script: string, cursor: number): Statement[] {
  const lineStart = script.lastIndexOf("\n", cursor - 1) + 1;
  const begun = statements.findLast(({ from }) => from <= cursor);
  const next = statements.find(({ from }) => from > cursor);
  const endedAbove = !begun || begun.from + begun.text.length < lineStart;
  const startsHere = next && !script.slice(cursor, next.from).includes("\n");
  const found = endedAbove && startsHere ? next : (begun ?? next);
  return found ? [found] : [];
}

/** The offset in `text` of a place whose column counts characters, as the server's do. */
export function offsetOf(text: string, place: { line: number; column: number }): number {
  const lines = text.split("\n");
  const above = lines.slice(0, place.line - 1).reduce((sum, line) => sum + line.length + 1, 0);
  const before = [...(lines[place.line - 1] ?? "")].slice(0, place.column - 1).join("");
  return Math.min(above + before.length, text.length);
}

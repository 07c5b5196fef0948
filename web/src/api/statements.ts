import type { Cell, Column } from "./cells";
import { dataOf, send } from "./http";
import { callInSession, updateSession, type Lane } from "./login";

export interface StatementOptions {
  lane?: Lane;
  binds?: string[];
  /** For a statement that may take long: it does not hold up the session's others. */
  aside?: boolean;
  /** Aborting cancels the statement on the server. */
  signal?: AbortSignal;
}

export interface Answer {
  rowtype?: Column[];
  rowset?: Cell[][];
  total?: number;
  chunks?: { url: string }[];
  chunkHeaders?: Record<string, string>;
  parameters: { name: string; value: unknown }[];
  finalRoleName: string | null;
  finalDatabaseName: string | null;
  finalSchemaName: string | null;
  getResultUrl?: string;
}

const IN_PROGRESS = ["333333", "333334"];

// randomUUID is missing on pages that are served without TLS.
function newRequestId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Starts a statement, and waits for its end. */
export async function submit<T>(lane: Lane, url: string, body: object): Promise<Answer & T> {
  let reply = await callInSession<Answer & T>(lane, url, { body });
  while (IN_PROGRESS.includes(reply.code ?? "") && reply.data.getResultUrl)
    reply = await callInSession(lane, reply.data.getResultUrl, { method: "GET" });
  return dataOf(reply);
}

export async function execute<T = object>(
  sqlText: string,
  { lane = "pages", binds = [], aside = false, signal }: StatementOptions = {},
): Promise<Answer & T> {
  signal?.throwIfAborted();
  const requestId = newRequestId();
  const cancel = (): void => {
    // The statement's own reply tells how it ended.
    callInSession(lane, "/queries/v1/abort-request", { body: { requestId } }).catch(() => {});
  };
  const bindings = Object.fromEntries(binds.map((value, i) => [i + 1, { type: "TEXT", value }]));
  signal?.addEventListener("abort", cancel);
  try {
    const url = `/queries/v1/query-request?requestId=${requestId}`;
    const body = { sqlText, bindings, asyncExec: aside };
    const answer = await submit<T>(lane, url, body);
    if (!aside) {
      const { finalRoleName: role, finalDatabaseName: database, finalSchemaName: schema } = answer;
      updateSession(lane, { role, database, schema });
    }
    return answer;
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

/** The rows of an answer, a chunk at a time. */
export async function* chunksOf(answer: Answer): AsyncGenerator<Cell[][]> {
  yield answer.rowset ?? [];
  for (const { url } of answer.chunks ?? []) {
    const response = await send(url, { headers: answer.chunkHeaders });
    yield JSON.parse(`[${await response.text()}]`) as Cell[][];
  }
}

export interface ResultSet {
  columns: Column[];
  /** The first rows, if there are more than were asked for. */
  rows: Cell[][];
  total: number;
  timeZone: string;
  answer: Answer;
}

export async function resultOf(answer: Answer, limit = Infinity): Promise<ResultSet> {
  const chunks: Cell[][][] = [];
  let count = 0;
  for await (const chunk of chunksOf(answer)) {
    chunks.push(chunk.slice(0, limit - count));
    count += chunk.length;
    if (count >= limit) break;
  }
  const zone = answer.parameters.find(({ name }) => name === "TIMEZONE")?.value;
  return {
    columns: answer.rowtype ?? [],
    rows: chunks.flat(),
    total: answer.total ?? count,
    timeZone: typeof zone === "string" ? zone : "UTC",
    answer,
  };
}

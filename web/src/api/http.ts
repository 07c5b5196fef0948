/** A failure that the server reported. `line` and `column` count from 1, within the statement. */
export class ServerError extends Error {
  constructor(
    message: string,
    readonly code = "",
    readonly place?: { line: number; column: number },
  ) {
    super(message);
  }
}

export interface Envelope<T> {
  success: boolean;
  code: string | null;
  message: string | null;
  data: T;
}

/** Only ever asks this server, whatever host a URL from it names. */
export async function send(url: string, init: RequestInit = {}): Promise<Response> {
  const { pathname, search } = new URL(url, location.origin);
  const response = await fetch(pathname + search, { ...init, credentials: "omit" }).catch(() => {
    throw new ServerError("The server cannot be reached.");
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => null)) as { message?: string } | null;
  throw new ServerError(refusal?.message ?? `The server answered with status ${response.status}.`);
}

export interface Call {
  method?: "GET" | "POST";
  /** A Blob is sent as it is, and anything else as JSON. */
  body?: object;
}

export async function call<T>(url: string, request: Call, token?: string): Promise<Envelope<T>> {
  const { method = "POST", body } = request;
  const response = await send(url, {
    method,
    headers: token ? { Authorization: `Snowflake Token="${token}"` } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  return (await response.json()) as Envelope<T>;
}

export function dataOf<T>(envelope: Envelope<T>): T {
  if (envelope.success) return envelope.data;
  const { line = 0, pos = 0 } = (envelope.data ?? {}) as { line?: number; pos?: number };
  const place = line > 0 ? { line, column: pos + 1 } : undefined;
  throw new ServerError(envelope.message ?? "The request failed.", envelope.code ?? "", place);
}

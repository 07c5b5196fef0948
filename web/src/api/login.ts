import { call, dataOf, type Call, type Envelope } from "./http";
import { StoredValue } from "./storedValue";

/** Worksheets have a session of their own, so that USE or BEGIN there changes no other page. */
export type Lane = "pages" | "worksheets";
const LANES: Lane[] = ["pages", "worksheets"];

export interface SessionContext {
  role: string | null;
  database: string | null;
  schema: string | null;
}

interface Session extends SessionContext {
  token: string;
  masterToken: string;
}

export interface Login extends Record<Lane, Session> {
  user: string;
}

const TOKEN_EXPIRED = "390112";
const SESSION_ENDED = ["390111", "390114"];

/** Not a cookie: the browser never sends it by itself, so no other site can use it. */
export const currentLogin = new StoredValue<Login>("firn.login");
/** Why the user has to log in again. */
export const logoutReason = new StoredValue<string>("firn.logout-reason");

interface LoginData {
  token: string;
  masterToken: string;
  displayUserName: string;
  sessionInfo: Record<"roleName" | "databaseName" | "schemaName", string | null>;
}

function sessionOf({ token, masterToken, sessionInfo: info }: LoginData): Session {
  return {
    token,
    masterToken,
    role: info.roleName,
    database: info.databaseName,
    schema: info.schemaName,
  };
}

export async function logIn(name: string, password: string): Promise<void> {
  const open = async (parameters: object): Promise<LoginData> => {
    const data = { LOGIN_NAME: name, PASSWORD: password, SESSION_PARAMETERS: parameters };
    return dataOf(await call<LoginData>("/session/v1/login-request", { body: { data } }));
  };
  const pages = await open({ QUERY_TAG: "firn console", AUTOCOMMIT: true });
  const worksheets = await open({});
  logoutReason.set(null);
  currentLogin.set({
    user: pages.displayUserName,
    pages: sessionOf(pages),
    worksheets: sessionOf(worksheets),
  });
}

export async function logOut(reason: string | null = null): Promise<void> {
  const login = currentLogin.get();
  if (!login) return;
  logoutReason.set(reason);
  currentLogin.set(null);
  await Promise.allSettled(
    LANES.map((lane) => call("/session?delete=true", {}, login[lane].token)),
  );
}

export function updateSession(lane: Lane, change: Partial<Session>): void {
  const login = currentLogin.get();
  if (login) currentLogin.set({ ...login, [lane]: { ...login[lane], ...change } });
}

const renewals = new Map<string, Promise<Envelope<unknown>>>();

/** Requests that find the same token expired share one renewal. */
function renew(lane: Lane, expired: Session): Promise<Envelope<unknown>> {
  const ask = async (): Promise<Envelope<unknown>> => {
    const reply = await call<{ sessionToken: string; masterToken: string }>(
      "/session/token-request",
      { body: { requestType: "RENEW" } },
      expired.masterToken,
    );
    if (reply.success)
      updateSession(lane, { token: reply.data.sessionToken, masterToken: reply.data.masterToken });
    return reply;
  };
  const renewal =
    renewals.get(expired.token) ?? ask().finally(() => renewals.delete(expired.token));
  renewals.set(expired.token, renewal);
  return renewal;
}

export async function callInSession<T>(
  lane: Lane,
  url: string,
  request: Call = {},
): Promise<Envelope<T>> {
  const session = currentLogin.get()?.[lane];
  if (!session) throw new Error("You are logged out.");
  const wasReplaced = (): boolean => currentLogin.get()?.[lane].token !== session.token;
  let reply = await call<T>(url, request, session.token);
  if (reply.code === TOKEN_EXPIRED && !wasReplaced())
    reply = (await renew(lane, session)) as Envelope<T>;
  else if (reply.code !== TOKEN_EXPIRED && !SESSION_ENDED.includes(reply.code ?? "")) return reply;
  if (wasReplaced()) return callInSession(lane, url, request);
  void logOut("Your session has ended. Log in again to go on.");
  return reply;
}

/** While a page is open, neither session counts as abandoned. */
export async function keepSessionsAlive(): Promise<void> {
  await Promise.allSettled(LANES.map((lane) => callInSession(lane, "/session/heartbeat")));
}

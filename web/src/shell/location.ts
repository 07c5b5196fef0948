import { useEffect, useMemo, useSyncExternalStore } from "react";

export type Page = "" | "table" | "worksheets" | "projects";
/** Names go into the query string, where no character of theirs has a meaning. */
export type Params = Record<string, string | null | undefined>;

const BASE = import.meta.env.BASE_URL;

export function urlOf(page: Page, params: Params = {}): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(params)) if (value) query.set(key, value);
  return BASE + page + (query.size > 0 ? `?${query}` : "");
}

export function navigate(url: string, how: "push" | "replace" = "push"): void {
  history[how === "push" ? "pushState" : "replaceState"](null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

function subscribe(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export interface Location {
  page: string;
  params: Record<string, string | undefined>;
  /** This view's URL with some parameters changed. */
  urlWith: (change: Params) => string;
}

export function useLocation(): Location {
  const href = useSyncExternalStore(subscribe, () => location.href);
  return useMemo(() => {
    const url = new URL(href);
    const page = url.pathname.slice(BASE.length);
    const params = Object.fromEntries(url.searchParams);
    return { page, params, urlWith: (change) => urlOf(page as Page, { ...params, ...change }) };
  }, [href]);
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Firn`;
  }, [title]);
}

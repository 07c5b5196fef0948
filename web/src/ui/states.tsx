import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Tone } from "./Badge";

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <div className="state loading" role="status">
      <span className="spinner" />
      {children}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="state">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  return (
    <div className="failure">
      <Notice tone="bad">
        <span>{error.message}</span>
        {retry && <button onClick={retry}>Try again</button>}
      </Notice>
    </div>
  );
}

interface AsyncProps<T> {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}

/** What a query gave, or why there is nothing. Old data stays, below the failure to renew it. */
export function Async<T>({ query, children }: AsyncProps<T>): ReactNode {
  return (
    <>
      {query.error && <Failure error={query.error} retry={() => query.refetch()} />}
      {query.data !== undefined ? children(query.data) : !query.error && <Loading />}
    </>
  );
}

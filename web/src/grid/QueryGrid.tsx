import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { execute, resultOf } from "../api/statements";
import { Async } from "../ui/states";
import { Grid } from "./Grid";

/** The rows of a query that may be costly: it runs once, and is cancelled if the user leaves. */
export function QueryGrid({ sql, label }: { sql: string; label: string }): ReactNode {
  const query = useQuery({
    queryKey: ["table", "rows", sql],
    queryFn: async ({ signal }) => resultOf(await execute(sql, { aside: true, signal })),
    structuralSharing: false,
    gcTime: 0,
  });
  return <Async query={query}>{(result) => <Grid result={result} label={label} />}</Async>;
}

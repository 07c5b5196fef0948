import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { select } from "../api/records";
import { literal, quoted, type Name } from "../api/sqlText";
import type { StatementOptions } from "../api/statements";

const RENEW_MS = 5000;

/** Everything under the key "table" is read again after an action on a table. */
export function useRows<T>(
  sql: string,
  binds: string[] = [],
  renewMs: number | false = false,
): UseQueryResult<T[]> {
  const options: StatementOptions = { binds };
  return useQuery({
    queryKey: ["table", sql, binds],
    queryFn: () => select<T>(sql, options),
    refetchInterval: renewMs,
  });
}

/** For what reads the table's rows: it holds up nothing, and is cancelled if the user leaves. */
export function useCostlyRows<T>(sql: string, enabled = true): UseQueryResult<T[]> {
  return useQuery({
    queryKey: ["table", sql],
    queryFn: ({ signal }) => select<T>(sql, { aside: true, signal }),
    gcTime: 0,
    enabled,
  });
}

export interface Relation {
  name: string;
  kind: string;
  owner: string;
  comment: string | null;
  rows: number | null;
  created_on: number;
  dynamic?: DynamicSettings;
}

export interface DynamicSettings {
  name: string;
  target_lag: string | null;
  refresh_mode: string;
  refresh_mode_reason: string | null;
  configured_refresh_mode: string;
  warehouse: string;
  frozen_where: string | null;
  frozen_lock: string | null;
}

async function shown<T extends { name: string }>(kind: string, name: Name): Promise<T | undefined> {
  const own = name.at(-1) ?? "";
  const sql = `SHOW ${kind} IN SCHEMA ${quoted(name.slice(0, 2))} STARTS WITH ${literal(own)}`;
  return (await select<T>(sql)).find((row) => row.name === own);
}

/** Null if there is none that the role may see. */
export function useRelation(name: Name): UseQueryResult<Relation | null> {
  return useQuery({
    queryKey: ["table", "relation", name],
    queryFn: async () => {
      const object = await shown<Relation & { is_dynamic: string }>("OBJECTS", name);
      if (object?.is_dynamic !== "Y") return object ?? null;
      return { ...object, dynamic: await shown<DynamicSettings>("DYNAMIC TABLES", name) };
    },
    refetchInterval: RENEW_MS,
  });
}

export interface Refresh {
  state: string;
  state_message: string | null;
  refresh_action: string | null;
  refresh_trigger: string;
  data_timestamp: number;
  refresh_start_time: number | null;
  refresh_end_time: number | null;
  statistics: { numInsertedRows?: number; numDeletedRows?: number } | null;
  route_reason: string | null;
}

export function useRefreshes(
  name: Name,
  limit: number,
  onlyErrors = false,
): UseQueryResult<Refresh[]> {
  const sql = `SELECT * FROM TABLE(SNOWFLAKE.INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(
    NAME => ?, RESULT_LIMIT => ${limit}, ERROR_ONLY => ${onlyErrors},
    DATA_TIMESTAMP_START => DATEADD(DAY, -7, CURRENT_TIMESTAMP()))) ORDER BY data_timestamp DESC`;
  return useRows(sql, [quoted(name)], RENEW_MS);
}

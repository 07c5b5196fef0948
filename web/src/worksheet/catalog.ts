import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { select } from "../api/records";
import { quoted, type Name } from "../api/sqlText";
import type { KINDS } from "../pipeline/model";

export interface CatalogObject {
  name: Name;
  kind: keyof typeof KINDS;
}

/** Objects by database and schema. */
export type Catalog = Map<string, Map<string, CatalogObject[]>>;

interface Listed {
  name: string;
  database_name: string;
  schema_name: string;
  kind: string;
  is_dynamic: string;
}

async function readCatalog(): Promise<Catalog> {
  const catalog: Catalog = new Map();
  for (const { name, database_name } of await select<Listed>("SHOW TERSE SCHEMAS IN ACCOUNT")) {
    const schemas = catalog.get(database_name) ?? new Map<string, CatalogObject[]>();
    catalog.set(database_name, schemas);
    if (name !== "INFORMATION_SCHEMA") schemas.set(name, []);
  }
  for (const row of await select<Listed>("SHOW OBJECTS IN ACCOUNT")) {
    const kind = row.is_dynamic === "Y" ? "DYNAMIC_TABLE" : row.kind === "VIEW" ? "VIEW" : "TABLE";
    const name = [row.database_name, row.schema_name, row.name];
    catalog.get(row.database_name)?.get(row.schema_name)?.push({ name, kind });
  }
  return catalog;
}

/** Everything under the key "catalog" is read again after a worksheet has run. */
export function useCatalog(): UseQueryResult<Catalog> {
  return useQuery({ queryKey: ["catalog"], queryFn: readCatalog });
}

export interface CatalogColumn {
  name: string;
  type: string;
}

export function columnsQuery({ name, kind }: CatalogObject): {
  queryKey: unknown[];
  queryFn: () => Promise<CatalogColumn[]>;
  staleTime: number;
} {
  return {
    queryKey: ["catalog", "columns", name],
    queryFn: () => select(`DESCRIBE ${kind === "VIEW" ? "VIEW" : "TABLE"} ${quoted(name)}`),
    staleTime: 60_000,
  };
}

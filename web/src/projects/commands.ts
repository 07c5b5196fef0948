import { selectOne } from "../api/records";
import { literal, parseName, quoted } from "../api/sqlText";
import type { Snapshot, Target } from "./source";

export interface ObjectId {
  domain: string;
  fqn: string;
}

export interface Detail {
  kind: "set" | "unset" | "changed" | "collection" | "added" | "removed" | "modified";
  attribute_name?: string;
  value?: unknown;
  prev_value?: unknown;
  collection_name?: string;
  item_id?: unknown;
  changes?: Detail[];
}

export interface Change {
  type: "CREATE" | "ALTER" | "DROP";
  object_id: ObjectId;
  changes: Detail[];
}

export interface DataEffect {
  object_id: ObjectId;
  action: string;
  reason: string;
  rows: number;
  rows_recomputed: number;
  rows_frozen: number;
  rows_thawed: number;
  rows_lost: number;
  lost_columns: string[];
}

/** What a plan or a deploy answers. */
export interface Report {
  metadata: { deployment_name?: string };
  changeset: Change[];
  data_effects: DataEffect[];
  data_loss: boolean;
  warnings: string[];
  rendered: Record<string, string>;
}

export interface RefreshedTable {
  table_name: string;
  refresh_action: string;
  statistics: { inserted_rows: number; deleted_rows: number };
}

export interface TestReport {
  status: "FAILED" | "SUCCESSFUL";
  expectations: {
    table_name: string;
    metric_name: string;
    column_names: string[];
    expectation_name: string;
    expectation_expression: string;
    value: unknown;
    expectation_violated: boolean | null;
  }[];
}

export function projectOf(target: Target): string {
  const name = parseName(target.project_name);
  if (!name) throw new Error(`The target ${target.name} has no valid project_name.`);
  return quoted(name);
}

async function executeProject<T>(
  target: Target,
  command: string,
  binds: string[] = [],
): Promise<T> {
  const sql = `EXECUTE DCM PROJECT ${projectOf(target)} ${command}`;
  const { result } = await selectOne<{ result: T | string }>(sql, { binds, aside: true });
  return typeof result === "string" ? (JSON.parse(result) as T) : result;
}

function fromFiles({ templating_config: configuration }: Target): string {
  return `${configuration ? `USING CONFIGURATION ${quoted([configuration])} ` : ""}FROM FILES ?`;
}

export function plan(target: Target, { files }: Snapshot): Promise<Report> {
  return executeProject(target, `PLAN ${fromFiles(target)}`, [JSON.stringify(files)]);
}

export interface DeployOptions {
  alias: string;
  allowDataLoss: boolean;
  origin: string;
}

/** Takes the very files that were planned, whatever has become of their source. */
export function deploy(
  target: Target,
  snapshot: Snapshot,
  options: DeployOptions,
): Promise<Report> {
  const clauses = [
    "DEPLOY",
    options.alias && `AS ${quoted([options.alias])}`,
    fromFiles(target),
    `ALLOW_DATA_LOSS = ${options.allowDataLoss}`,
    `SOURCE_PATH = ${literal(options.origin)}`,
    snapshot.commit && `GIT_COMMIT = ${literal(snapshot.commit)}`,
  ];
  return executeProject(target, clauses.join(" "), [JSON.stringify(snapshot.files)]);
}

export async function refreshAll(target: Target): Promise<RefreshedTable[]> {
  type Answer = { dts_refresh_result: { refreshed_tables: RefreshedTable[] } };
  return (await executeProject<Answer>(target, "REFRESH ALL")).dts_refresh_result.refreshed_tables;
}

export function testAll(target: Target): Promise<TestReport> {
  return executeProject(target, "TEST ALL");
}

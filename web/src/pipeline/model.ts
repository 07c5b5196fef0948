import { written } from "../api/sqlText";
import type { Tone } from "../ui/Badge";
import type { IconName } from "../ui/Icon";

/** A row of PIPELINE_STATUS(). */
export interface StatusRow {
  name: string;
  schema_name: string;
  database_name: string;
  qualified_name: string;
  kind: "TABLE" | "VIEW" | "DYNAMIC_TABLE";
  inputs: string[];
  row_count: number | null;
  status: "OK" | "LATE" | "SUSPENDED" | "UNSCHEDULED" | null;
  detail: string | null;
  lag_sec: number | null;
  target_sec: number | null;
  target_lag: string | null;
  refresh_mode: string | null;
  data_timestamp: number | null;
  suspension_code: string | null;
  held_back: string | null;
  last_refresh_state: string | null;
  last_refresh_message: string | null;
  last_refresh_sec: number | null;
  checked_on: number;
}

/** Worst first. */
export const STATES = {
  failing: { label: "Failing", tone: "bad", icon: "alert" },
  late: { label: "Late", tone: "warn", icon: "clock" },
  blocked: { label: "Blocked", tone: "warn", icon: "blocked" },
  suspended: { label: "Suspended", tone: "held", icon: "pause" },
  ok: { label: "On time", tone: "good", icon: "check" },
  unscheduled: { label: "Not scheduled", tone: "plain", icon: "minus" },
} satisfies Record<string, { label: string; tone: Tone; icon: IconName }>;
export type State = keyof typeof STATES;

export const KINDS = {
  TABLE: { label: "Table", icon: "table" },
  VIEW: { label: "View", icon: "view" },
  DYNAMIC_TABLE: { label: "Dynamic table", icon: "dynamic" },
} satisfies Record<StatusRow["kind"], { label: string; icon: IconName }>;

export interface PipelineNode extends StatusRow {
  /** The qualified name, as URLs hold it. `inputs` and `readers` are ids. */
  id: string;
  readers: string[];
  /** Only dynamic tables have one. */
  state: State | null;
}

/** By id, upstream first. */
export type Pipeline = Map<string, PipelineNode>;

function stateOf(row: StatusRow): State | null {
  if (row.status === null) return null;
  if (row.last_refresh_state === "FAILED") return "failing";
  if (row.status === "SUSPENDED")
    return row.suspension_code?.startsWith("UPSTREAM_") ? "blocked" : "suspended";
  if (row.last_refresh_state === "UPSTREAM_FAILED") return "blocked";
  return row.status === "LATE" ? "late" : row.status === "OK" ? "ok" : "unscheduled";
}

export function pipelineOf(rows: StatusRow[]): Pipeline {
  const byName = new Map<string, PipelineNode>();
  for (const row of rows) {
    const id = written([row.database_name, row.schema_name, row.name]);
    const inputs = row.inputs.flatMap((name) => byName.get(name) ?? []);
    inputs.forEach((input) => input.readers.push(id));
    const ids = inputs.map((input) => input.id);
    byName.set(row.qualified_name, { ...row, id, inputs: ids, readers: [], state: stateOf(row) });
  }
  return new Map([...byName.values()].map((node) => [node.id, node]));
}

/** `start` and all that `next` leads to from it. */
export function reach(
  pipeline: Pipeline,
  start: string,
  next: (node: PipelineNode) => string[],
): Set<string> {
  const found = new Set([start]);
  for (const id of found) {
    const node = pipeline.get(id);
    if (node) next(node).forEach((other) => found.add(other));
  }
  return found;
}

export function lineageOf(pipeline: Pipeline, id: string): Set<string> {
  return new Set([
    ...reach(pipeline, id, (node) => node.inputs),
    ...reach(pipeline, id, (node) => node.readers),
  ]);
}

export function lagShare({ lag_sec, target_sec }: PipelineNode): number {
  return lag_sec !== null && target_sec ? lag_sec / target_sec : 0;
}

export function bySeverity(a: PipelineNode, b: PipelineNode): number {
  const order: (string | null)[] = [...Object.keys(STATES), null];
  return order.indexOf(a.state) - order.indexOf(b.state) || a.id.localeCompare(b.id);
}

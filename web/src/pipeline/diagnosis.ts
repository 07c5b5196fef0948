import { duration, sentence } from "../ui/format";
import { bySeverity, reach, type Pipeline, type PipelineNode } from "./model";

/** One cause of trouble, and the other tables that suffer from it. */
export interface Incident {
  cause: PipelineNode;
  affected: PipelineNode[];
}

export function isTroubled({ state }: PipelineNode): boolean {
  return state !== null && state !== "ok" && state !== "unscheduled";
}

function nodesOf(pipeline: Pipeline, ids: Iterable<string>): PipelineNode[] {
  return [...ids].flatMap((id) => pipeline.get(id) ?? []);
}

/** The table to look at first when `node` is in trouble. */
export function causeOf(pipeline: Pipeline, node: PipelineNode): PipelineNode {
  if (node.state === "blocked") {
    const upstream = reach(pipeline, node.id, (each) =>
      each.state === "blocked" || each.kind === "VIEW" ? each.inputs : [],
    );
    const stopped = nodesOf(pipeline, upstream).filter(
      ({ state }) => state === "failing" || state === "suspended",
    );
    return stopped.sort(bySeverity)[0] ?? node;
  }
  if (node.state !== "late") return node;
  // A table waits for its inputs, and one with a DOWNSTREAM lag also for its readers.
  const awaited = reach(pipeline, node.id, (each) =>
    each.state === "late" || each.kind === "VIEW"
      ? [...each.inputs, ...(each.target_lag === "DOWNSTREAM" ? each.readers : [])]
      : [],
  );
  return nodesOf(pipeline, awaited)
    .filter(({ state }) => state === "late")
    .reduce((a, b) => ((b.last_refresh_sec ?? 0) > (a.last_refresh_sec ?? 0) ? b : a), node);
}

function whyLate({ last_refresh_sec: took, target_sec: target, detail }: PipelineNode): string {
  if (detail) return `${sentence(detail)}.`;
  if (took === null || target === null) return "It has not been refreshed within its target lag.";
  // The lag peaks at a period and a refresh, and the period is no shorter than a refresh.
  return took * 2 > target
    ? `Its last refresh took ${duration(took)}, too long for a target lag of ${duration(target)}.`
    : `Its next refresh is running or waiting its turn. The last took ${duration(took)}.`;
}

/** Why a troubled table is so, in a sentence or two. */
export function explain(pipeline: Pipeline, node: PipelineNode): string {
  const cause = causeOf(pipeline, node);
  if (cause !== node) {
    const how = cause.state === "late" ? "is slow" : `is ${cause.state}`;
    return `It waits for ${cause.name}, which ${how}. ${explain(pipeline, cause)}`;
  }
  if (node.state === "late") return whyLate(node);
  if (node.state === "blocked" && !node.suspension_code) return "A refresh upstream failed.";
  if (node.state !== "failing") return sentence(node.detail ?? "It is suspended");
  const error = node.last_refresh_message ?? "Its refresh failed";
  const stopped = node.suspension_code ? ` ${node.name} is now suspended.` : "";
  return `${sentence(error).replace(/\.$/, "")}.${stopped}`;
}

/** Worst first. */
export function incidentsOf(pipeline: Pipeline): Incident[] {
  const incidents = new Map<PipelineNode, Incident>();
  for (const node of [...pipeline.values()].filter(isTroubled)) {
    const cause = causeOf(pipeline, node);
    const incident = incidents.get(cause) ?? { cause, affected: [] };
    incidents.set(cause, incident);
    if (cause !== node) incident.affected.push(node);
  }
  return [...incidents.values()].sort((a, b) => bySeverity(a.cause, b.cause));
}

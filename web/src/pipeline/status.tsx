import type { ReactNode } from "react";
import { Badge } from "../ui/Badge";
import { duration } from "../ui/format";
import { lagShare, STATES, type PipelineNode, type State } from "./model";

export function StateBadge({ state }: { state: State }): ReactNode {
  const { tone, icon, label } = STATES[state];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

/** "42s / 1m": the lag, and its target if there is one. */
export function lagText({ lag_sec: lag, target_sec: target }: PipelineNode): string {
  if (lag === null) return "";
  const shown = duration(lag < 1 ? Math.ceil(lag * 10) / 10 : lag);
  return target ? `${shown} / ${duration(target)}` : shown;
}

/** Fills up as the lag nears its target. */
export function LagBar({ node }: { node: PipelineNode }): ReactNode {
  if (!node.state || !node.target_sec) return null;
  return (
    <span className={`lag-bar tone-${STATES[node.state].tone}`}>
      <span style={{ width: `${Math.min(lagShare(node), 1) * 100}%` }} />
    </span>
  );
}

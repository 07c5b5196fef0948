import type { ReactNode } from "react";
import { counted } from "../ui/format";
import { Icon } from "../ui/Icon";
import { isTroubled } from "./diagnosis";
import { NODE_HEIGHT, NODE_WIDTH, type Point } from "./layout";
import { KINDS, STATES, type PipelineNode } from "./model";
import { LagBar, lagText } from "./status";

interface Props {
  node: PipelineNode;
  place: Point;
  selected: boolean;
  dim: boolean;
  /** The graph is one stop of the Tab key, and arrows move within it. */
  tabStop: boolean;
}

export function GraphNode({ node, place, selected, dim, tabStop }: Props): ReactNode {
  const kind = KINDS[node.kind];
  const state = node.state && STATES[node.state];
  const looks = [
    state ? `tone-${state.tone}` : "source",
    isTroubled(node) && "troubled",
    dim && "dim",
  ];
  const figure = state ? lagText(node) : node.row_count !== null && counted(node.row_count, "row");
  return (
    <button
      className={["node", ...looks.filter(Boolean)].join(" ")}
      style={{ left: place.x, top: place.y, width: NODE_WIDTH, height: NODE_HEIGHT }}
      data-id={node.id}
      title={node.id}
      aria-pressed={selected}
      tabIndex={tabStop ? 0 : -1}
    >
      <span className="node-name">
        <Icon name={kind.icon} />
        <span className="clipped">{node.name}</span>
        {node.held_back !== null && <Icon name="frozen" />}
      </span>
      <span className="node-line">
        <span className="node-state">
          {state && <Icon name={state.icon} />}
          {state ? state.label : kind.label}
        </span>
        <span className="clipped">{figure}</span>
      </span>
      <LagBar node={node} />
    </button>
  );
}

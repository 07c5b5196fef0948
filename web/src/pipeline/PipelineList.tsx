import type { ReactNode } from "react";
import { urlOf } from "../shell/location";
import { DataTable } from "../ui/DataTable";
import { count, words } from "../ui/format";
import { Link } from "../ui/Link";
import { explain, isTroubled } from "./diagnosis";
import { bySeverity, KINDS, type Pipeline, type PipelineNode } from "./model";
import { LagBar, lagText, StateBadge } from "./status";

export function PipelineList(props: { pipeline: Pipeline; nodes: PipelineNode[] }): ReactNode {
  return (
    <div className="pipeline-list card">
      <DataTable
        rows={props.nodes.toSorted(bySeverity)}
        empty="Nothing matches"
        columns={[
          {
            title: "Name",
            cell: ({ id, name }) => <Link to={urlOf("table", { name: id })}>{name}</Link>,
          },
          { title: "Schema", cell: (node) => `${node.database_name}.${node.schema_name}` },
          {
            title: "State",
            cell: ({ state, kind }) =>
              state ? (
                <StateBadge state={state} />
              ) : (
                <span className="muted">{KINDS[kind].label}</span>
              ),
          },
          {
            title: "Lag / target",
            cell: (node) =>
              node.state && (
                <>
                  {lagText(node)}
                  <LagBar node={node} />
                </>
              ),
          },
          { title: "Mode", cell: ({ refresh_mode: mode }) => mode && words(mode) },
          {
            title: "Rows",
            look: "number",
            cell: ({ row_count: n }) => (n === null ? n : count(n)),
          },
          {
            title: "Why",
            look: "prose",
            cell: (node) => (isTroubled(node) ? explain(props.pipeline, node) : ""),
          },
        ]}
      />
    </div>
  );
}

import type { ReactNode } from "react";
import { urlOf, useLocation } from "../shell/location";
import { Facts } from "../ui/Facts";
import { count, dateTime, words } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { explain, isTroubled } from "./diagnosis";
import { type Pipeline, type PipelineNode } from "./model";
import { lagText, StateBadge } from "./status";

export function Selection(props: { pipeline: Pipeline; node: PipelineNode }): ReactNode {
  const { pipeline, node } = props;
  const { params, urlWith } = useLocation();
  return (
    <aside className="selection" aria-label="Selected table">
      <header className="row">
        <h2 className="clipped">{node.name}</h2>
        {node.state && <StateBadge state={node.state} />}
      </header>
      <Facts
        facts={{
          Schema: `${node.database_name}.${node.schema_name}`,
          Rows: node.row_count !== null && count(node.row_count),
          "Lag / target": lagText(node),
          "Data as of": node.data_timestamp !== null && dateTime(node.data_timestamp),
          "Refresh mode": node.refresh_mode && words(node.refresh_mode),
        }}
      />
      <footer className="row end">
        <Link to={urlOf("table", { name: node.id })} className="button primary">
          Open
        </Link>
        {params.focus !== node.id && (
          <Link to={urlWith({ focus: node.id, q: null, state: null })} className="button">
            Focus on its lineage
          </Link>
        )}
        <Link to={urlWith({ selected: null })} className="button quiet" aria-label="Close">
          <Icon name="close" />
        </Link>
      </footer>
      {isTroubled(node) && <p>{explain(pipeline, node)}</p>}
    </aside>
  );
}

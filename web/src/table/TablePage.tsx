import type { ReactNode } from "react";
import { parseName, quoted, written, type Name } from "../api/sqlText";
import { QueryGrid } from "../grid/QueryGrid";
import { causeOf, explain, isTroubled } from "../pipeline/diagnosis";
import { STATES, type Pipeline, type PipelineNode } from "../pipeline/model";
import { usePipeline } from "../pipeline/usePipeline";
import { StateBadge } from "../pipeline/status";
import { urlOf, useLocation, useTitle } from "../shell/location";
import { Badge } from "../ui/Badge";
import { words } from "../ui/format";
import { Link } from "../ui/Link";
import { Section } from "../ui/Section";
import { Async, Empty, Notice } from "../ui/states";
import { chosen, Tabs } from "../ui/Tabs";
import { Actions } from "./Actions";
import { Definition } from "./Definition";
import { Expectations } from "./Expectations";
import { FrozenRegion } from "./FrozenRegion";
import { Overview } from "./Overview";
import { useRelation, type Relation } from "./queries";
import { RefreshHistory } from "./RefreshHistory";

const PREVIEW_ROWS = 100;

function tabsOf({ dynamic }: Relation): Record<string, string> {
  return {
    ...(dynamic && { overview: "Overview", history: "Refresh history" }),
    definition: "Definition",
    preview: "Preview",
    ...(dynamic?.frozen_where && { frozen: "Frozen region" }),
    expectations: "Expectations",
  };
}

function Trouble({ pipeline, node }: { pipeline: Pipeline; node: PipelineNode }): ReactNode {
  if (!node.state || !isTroubled(node)) return null;
  const cause = causeOf(pipeline, node);
  return (
    <Notice tone={STATES[node.state].tone}>
      <span>{explain(pipeline, node)}</span>
      {cause !== node && <Link to={urlOf("table", { name: cause.id })}>Open {cause.name}</Link>}
    </Notice>
  );
}

function TableView({ name, relation }: { name: Name; relation: Relation }): ReactNode {
  const { dynamic } = relation;
  const id = written(name);
  const pipeline = usePipeline().data;
  const node = pipeline?.get(id);
  const tabs = tabsOf(relation);
  const tab = chosen(tabs, useLocation().params.tab);
  return (
    <>
      <header className="page-head">
        <div>
          <p className="muted">{written(name.slice(0, 2))}</p>
          <div className="row">
            <h1 className="clipped">{relation.name}</h1>
            <Badge tone="plain">{dynamic ? "Dynamic table" : words(relation.kind)}</Badge>
            {node?.state && <StateBadge state={node.state} />}
          </div>
          {relation.comment && <p className="muted">{relation.comment}</p>}
        </div>
        {node && (
          <Link to={urlOf("", { focus: id, selected: id })} className="button quiet">
            Show in graph
          </Link>
        )}
        {dynamic && node && <Actions name={name} node={node} />}
      </header>
      {pipeline && node && <Trouble pipeline={pipeline} node={node} />}
      <Tabs label="Details" param="tab" choices={tabs} current={tab} />
      {tab === "overview" && dynamic && <Overview name={name} settings={dynamic} node={node} />}
      {tab === "history" && <RefreshHistory name={name} />}
      {tab === "definition" && <Definition name={name} relation={relation} />}
      {tab === "preview" && (
        <Section title={`Up to ${PREVIEW_ROWS} rows`}>
          <QueryGrid label="Preview" sql={`SELECT * FROM ${quoted(name)} LIMIT ${PREVIEW_ROWS}`} />
        </Section>
      )}
      {tab === "frozen" && dynamic && <FrozenRegion name={name} settings={dynamic} node={node} />}
      {tab === "expectations" && <Expectations name={name} />}
    </>
  );
}

function Missing({ text }: { text: string }): ReactNode {
  return (
    <Empty title="No such table">
      <p>{text}</p>
      <Link to={urlOf("")}>Go to the pipeline</Link>
    </Empty>
  );
}

function NamedTable({ name }: { name: Name }): ReactNode {
  return (
    <Async query={useRelation(name)}>
      {(relation) =>
        relation ? (
          <TableView name={name} relation={relation} />
        ) : (
          <Missing text={`${written(name)} does not exist, or your role may not see it.`} />
        )
      }
    </Async>
  );
}

export default function TablePage(): ReactNode {
  const text = useLocation().params.name ?? "";
  const name = parseName(text);
  useTitle(name?.at(-1) ?? "Table");
  return (
    <div className="page">
      {name?.length === 3 ? (
        <NamedTable key={text} name={name} />
      ) : (
        <Missing text="The address must name a table with its database and schema." />
      )}
    </div>
  );
}

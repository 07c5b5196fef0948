import type { ReactNode } from "react";
import { navigate, urlOf, useLocation, useTitle } from "../shell/location";
import { Link } from "../ui/Link";
import { Async, Empty } from "../ui/states";
import { isTroubled } from "./diagnosis";
import { Graph } from "./Graph";
import { Incidents } from "./Incidents";
import { bySeverity, lineageOf, type Pipeline, type PipelineNode } from "./model";
import { usePipeline } from "./usePipeline";
import { PipelineList } from "./PipelineList";
import { Selection } from "./Selection";
import { Toolbar } from "./Toolbar";

function focused(pipeline: Pipeline, id = ""): Pipeline {
  if (!pipeline.has(id)) return pipeline;
  const lineage = lineageOf(pipeline, id);
  return new Map([...pipeline].filter(([each]) => lineage.has(each)));
}

/** Null if nothing is searched for. */
function matching(pipeline: Pipeline, search = "", state = ""): PipelineNode[] | null {
  const text = search.trim().toLowerCase();
  if (!text && !state) return null;
  return [...pipeline.values()]
    .filter((node) => !state || node.state === state)
    .filter((node) => [node.id, node.name].some((name) => name.toLowerCase().includes(text)))
    .sort(bySeverity);
}

function PipelineView({ pipeline }: { pipeline: Pipeline }): ReactNode {
  const { params, urlWith } = useLocation();
  const shown = focused(pipeline, params.focus);
  const matches = matching(shown, params.q, params.state);
  const selected = shown.get(params.selected ?? "");
  const lit = selected
    ? lineageOf(shown, selected.id)
    : matches && new Set(matches.map(({ id }) => id));
  return (
    <>
      <Toolbar pipeline={pipeline} matches={matches} />
      <Incidents pipeline={pipeline} />
      {params.view === "list" ? (
        <PipelineList pipeline={pipeline} nodes={matches ?? [...shown.values()]} />
      ) : (
        <Graph
          pipeline={shown}
          selected={selected?.id}
          lit={lit}
          onSelect={(id) => navigate(urlWith({ selected: id }), "replace")}
          onOpen={(id) => navigate(urlOf("table", { name: id }))}
        />
      )}
      {selected && <Selection pipeline={pipeline} node={selected} />}
    </>
  );
}

export function PipelinePage(): ReactNode {
  const query = usePipeline();
  const troubled = [...(query.data?.values() ?? [])].filter(isTroubled).length;
  useTitle(troubled > 0 ? `(${troubled}) Pipeline` : "Pipeline");
  return (
    <div className={query.error ? "pipeline stale" : "pipeline"}>
      <Async query={query}>
        {(pipeline) =>
          pipeline.size > 0 ? (
            <PipelineView pipeline={pipeline} />
          ) : (
            <Empty title="No dynamic tables yet">
              <p>Those that your role may see appear here, with all that they read.</p>
              <Link to={urlOf("worksheets")} className="button primary">
                Create one in a worksheet
              </Link>
            </Empty>
          )
        }
      </Async>
    </div>
  );
}

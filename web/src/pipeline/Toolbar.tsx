import { useEffect, useRef, type ReactNode } from "react";
import { navigate, useLocation } from "../shell/location";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { chosen, Tabs } from "../ui/Tabs";
import { STATES, type Pipeline, type PipelineNode } from "./model";

export const VIEWS = { graph: "Graph", list: "List" };

function StateFilters({ pipeline }: { pipeline: Pipeline }): ReactNode {
  const { params, urlWith } = useLocation();
  return Object.entries(STATES).map(([state, { label, tone, icon }]) => {
    const number = [...pipeline.values()].filter((node) => node.state === state).length;
    const current = params.state === state;
    if (number === 0 && !current) return null;
    return (
      <Link
        key={state}
        to={urlWith({ state: current ? null : state, selected: null })}
        className={`badge filter tone-${tone}`}
        current={current}
      >
        <Icon name={icon} />
        {number} {label.toLowerCase()}
      </Link>
    );
  });
}

/** Each Enter selects the next match. */
function Search({ matches }: { matches: PipelineNode[] | null }): ReactNode {
  const { params, urlWith } = useLocation();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const jump = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.target === input.current) return;
      event.preventDefault();
      input.current?.select();
    };
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);

  function selectNext(): void {
    if (!matches) return;
    const next = (matches.findIndex(({ id }) => id === params.selected) + 1) % matches.length;
    navigate(urlWith({ selected: matches[next]?.id }), "replace");
  }

  return (
    <>
      <span className="end muted" role="status">
        {matches && `${matches.length} found`}
      </span>
      <input
        ref={input}
        type="search"
        aria-label="Search tables"
        placeholder="Search tables ( / )"
        value={params.q ?? ""}
        onChange={(event) =>
          navigate(urlWith({ q: event.target.value, selected: null }), "replace")
        }
        onKeyDown={(event) => event.key === "Enter" && selectNext()}
      />
    </>
  );
}

export function Toolbar(props: { pipeline: Pipeline; matches: PipelineNode[] | null }): ReactNode {
  const { params, urlWith } = useLocation();
  const focus = props.pipeline.get(params.focus ?? "");
  return (
    <header className="toolbar">
      <h1>Pipeline</h1>
      <StateFilters pipeline={props.pipeline} />
      {focus && (
        <Link
          to={urlWith({ focus: null })}
          className="badge filter tone-info"
          title="Show all tables"
        >
          Lineage of {focus.name}
          <Icon name="close" />
        </Link>
      )}
      <Search matches={props.matches} />
      <Tabs
        label="View"
        param="view"
        look="segments"
        choices={VIEWS}
        current={chosen(VIEWS, params.view)}
      />
    </header>
  );
}

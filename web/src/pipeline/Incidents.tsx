import type { ReactNode } from "react";
import { urlOf } from "../shell/location";
import { duration } from "../ui/format";
import { Link } from "../ui/Link";
import { explain, incidentsOf, type Incident } from "./diagnosis";
import { STATES, type Pipeline, type PipelineNode } from "./model";
import { StateBadge } from "./status";

const NAMED = 3;

function behind({ lag_sec: lag, target_sec: target }: PipelineNode): string {
  return `${duration(lag ?? 0)} behind${target ? `, target ${duration(target)}` : ""}`;
}

function holdsUp({ affected }: Incident): string {
  const names = affected.slice(0, NAMED).map(({ name }) => name);
  const more = affected.length > NAMED ? ` and ${affected.length - NAMED} more` : "";
  return `Holds up ${names.join(", ")}${more}`;
}

/** The causes of trouble, so that nobody has to search the graph for them. */
export function Incidents({ pipeline }: { pipeline: Pipeline }): ReactNode {
  const incidents = incidentsOf(pipeline);
  if (incidents.length === 0) return null;
  return (
    <section className="incidents" aria-label="Needs attention">
      {incidents.map((incident) => {
        const { cause } = incident;
        const state = cause.state ?? "late";
        return (
          <Link
            key={cause.id}
            to={urlOf("table", { name: cause.id })}
            className={`incident card tone-${STATES[state].tone}`}
            title={cause.id}
          >
            <span className="row">
              <StateBadge state={state} />
              <strong className="clipped">{cause.name}</strong>
              <span className="incident-lag muted">{behind(cause)}</span>
            </span>
            <span className="incident-why">{explain(pipeline, cause)}</span>
            {incident.affected.length > 0 && (
              <span className="muted clipped">{holdsUp(incident)}</span>
            )}
          </Link>
        );
      })}
    </section>
  );
}

import type { ReactNode } from "react";
import { literal, quoted, type Name } from "../api/sqlText";
import { QueryGrid } from "../grid/QueryGrid";
import type { PipelineNode } from "../pipeline/model";
import { DataTable } from "../ui/DataTable";
import { Facts } from "../ui/Facts";
import { count, dateTime, words } from "../ui/format";
import { Section } from "../ui/Section";
import { Async } from "../ui/states";
import { OnDemand } from "./OnDemand";
import { useCostlyRows, useRows, type DynamicSettings } from "./queries";

const DRIFT_ROWS = 1000;

interface AuditEvent {
  event_time: number;
  action: string;
  user_name: string;
  role_name: string;
  new_predicate: string | null;
  row_count: number | null;
  query_text: string | null;
}

function Digest({ name }: { name: Name }): ReactNode {
  const query = useCostlyRows<{ digest: string }>(
    `SELECT SYSTEM$FROZEN_DIGEST(${literal(quoted(name))}) AS digest`,
  );
  return <Async query={query}>{([row]) => <pre className="digest">{row?.digest}</pre>}</Async>;
}

function AuditTrail({ name, qualified }: { name: Name; qualified: string }): ReactNode {
  const history = `${quoted(name.slice(0, 1))}.INFORMATION_SCHEMA.FROZEN_REGION_HISTORY`;
  // By id, so that events under an earlier name are among them.
  const query = useRows<AuditEvent>(
    `SELECT * FROM ${history} WHERE table_id IN (SELECT table_id FROM ${history}
     WHERE qualified_name = ?) ORDER BY event_time DESC`,
    [qualified],
  );
  return (
    <Section title="Audit trail">
      <Async query={query}>
        {(rows) => (
          <DataTable
            rows={rows}
            empty="No events that your role may see"
            columns={[
              { title: "Time", cell: (row) => dateTime(row.event_time) },
              { title: "Action", cell: (row) => words(row.action) },
              { title: "By", cell: (row) => `${row.user_name} as ${row.role_name}` },
              { title: "Rows", look: "number", cell: ({ row_count: n }) => n && count(n) },
              { title: "Predicate", look: "code", cell: (row) => row.new_predicate },
              {
                title: "Statement",
                look: "code",
                cell: (row) => (
                  <details>
                    <summary>Show</summary>
                    <pre>{row.query_text}</pre>
                  </details>
                ),
              },
            ]}
          />
        )}
      </Async>
    </Section>
  );
}

interface Props {
  name: Name;
  settings: DynamicSettings;
  node: PipelineNode | undefined;
}

export function FrozenRegion({ name, settings, node }: Props): ReactNode {
  const sizes = useCostlyRows<{ frozen: number | null; total: number }>(
    `SELECT COUNT_IF(METADATA$IS_FROZEN) AS frozen, COUNT(*) AS total FROM ${quoted(name)}`,
  );
  return (
    <>
      <Async query={sizes}>
        {([size]) => (
          <Facts
            look="figures"
            facts={{
              "Frozen rows": count(size?.frozen ?? 0),
              "Active rows": count((size?.total ?? 0) - (size?.frozen ?? 0)),
              "Changes held back": node?.held_back,
              Lock: settings.frozen_lock?.toUpperCase() === "TRUE" ? "Locked" : "Not locked",
            }}
          />
        )}
      </Async>
      <Section title="Frozen where">
        <pre>{settings.frozen_where}</pre>
      </Section>
      <OnDemand
        title="Drift"
        action="Compute drift"
        about={`Up to ${count(DRIFT_ROWS)} rows of the restatement that the region prevents: DELETE for a frozen row that the query no longer gives, INSERT for one that is kept out.`}
      >
        <QueryGrid
          label="Drift"
          sql={`SELECT * FROM TABLE(FROZEN_DRIFT(${literal(quoted(name))})) LIMIT ${DRIFT_ROWS}`}
        />
      </OnDemand>
      <OnDemand
        title="Digest"
        action="Compute digest"
        about="The SHA-256 of the frozen rows, whatever their order."
      >
        <Digest name={name} />
      </OnDemand>
      {node && <AuditTrail name={name} qualified={node.qualified_name} />}
    </>
  );
}

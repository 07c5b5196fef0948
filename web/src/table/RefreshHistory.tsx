import type { ReactNode } from "react";
import type { Name } from "../api/sqlText";
import { useLocation } from "../shell/location";
import { Badge, type Tone } from "../ui/Badge";
import { DataTable, type TableColumn } from "../ui/DataTable";
import { count, dateTime, duration, sentence, words } from "../ui/format";
import { Section } from "../ui/Section";
import { Async } from "../ui/states";
import { chosen, Tabs } from "../ui/Tabs";
import { useRefreshes, type Refresh } from "./queries";

const LIMIT = 200;
const FILTERS = { all: "All", errors: "Errors" };
const TONES: Record<string, Tone> = { SUCCEEDED: "good", FAILED: "bad", UPSTREAM_FAILED: "warn" };

function rowCount(number: number | undefined): ReactNode {
  return number === undefined ? null : count(number);
}

function note({ state, state_message: message, route_reason: reason }: Refresh): ReactNode {
  if (!message) return sentence(reason ?? "");
  return <span className={`toned tone-${TONES[state] ?? "plain"}`}>{sentence(message)}</span>;
}

const COLUMNS: TableColumn<Refresh>[] = [
  { title: "Data as of", cell: (row) => dateTime(row.data_timestamp) },
  {
    title: "State",
    cell: ({ state }) => <Badge tone={TONES[state] ?? "plain"}>{words(state)}</Badge>,
  },
  { title: "Action", cell: ({ refresh_action: action }) => action && words(action) },
  { title: "Trigger", cell: (row) => words(row.refresh_trigger) },
  {
    title: "Duration",
    look: "number",
    cell: ({ refresh_start_time: start, refresh_end_time: end }) =>
      start && end && duration((end - start) / 1000),
  },
  { title: "Inserted", look: "number", cell: (row) => rowCount(row.statistics?.numInsertedRows) },
  { title: "Deleted", look: "number", cell: (row) => rowCount(row.statistics?.numDeletedRows) },
  { title: "Error or reason", look: "prose", cell: note },
];

export function RefreshHistory({ name }: { name: Name }): ReactNode {
  const filter = chosen(FILTERS, useLocation().params.show);
  const query = useRefreshes(name, LIMIT, filter === "errors");
  const empty = `No ${filter === "errors" ? "errors" : "refreshes"} in the last seven days that your role may see`;
  return (
    <Section
      title={query.data?.length === LIMIT ? `The last ${LIMIT} refreshes` : "Refreshes"}
      actions={
        <Tabs label="Filter" param="show" look="segments" choices={FILTERS} current={filter} />
      }
    >
      <Async query={query}>
        {(rows) => <DataTable rows={rows} columns={COLUMNS} empty={empty} />}
      </Async>
    </Section>
  );
}

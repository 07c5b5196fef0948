import type { ReactNode } from "react";
import { quoted, type Name } from "../api/sqlText";
import type { PipelineNode } from "../pipeline/model";
import { DataTable } from "../ui/DataTable";
import { Facts } from "../ui/Facts";
import { count, dateTime, duration, sentence, words } from "../ui/format";
import { Section } from "../ui/Section";
import { Async } from "../ui/states";
import { LagHistory } from "./LagHistory";
import { useRows, type DynamicSettings } from "./queries";

interface Stage {
  stage: number | null;
  reads: string | null;
  operators: string | null;
  rule: string | null;
  state: string | null;
  stored_rows: number | null;
  note: string | null;
}

const MODE_MEANINGS: Record<string, string> = {
  ADAPTIVE: "Each refresh applies the changes, or rebuilds when that is cheaper.",
  INCREMENTAL: "Each refresh applies only the changes.",
  FULL: "Each refresh with changed inputs computes the whole query.",
};

function modeReason(settings: DynamicSettings): string {
  const { refresh_mode_reason: reason, configured_refresh_mode: configured } = settings;
  if (reason) return sentence(reason);
  return configured === "AUTO"
    ? "The query can be refreshed incrementally."
    : `The definition asks for ${configured}.`;
}

function RefreshMode({ name, settings }: { name: Name; settings: DynamicSettings }): ReactNode {
  const stages = useRows<Stage>(`EXPLAIN DYNAMIC TABLE ${quoted(name)}`);
  return (
    <Section title="Refresh mode">
      <Facts
        facts={{
          Mode: `${words(settings.refresh_mode)}. ${MODE_MEANINGS[settings.refresh_mode] ?? ""}`,
          Reason: modeReason(settings),
          Warehouse: settings.warehouse,
          Note: stages.data?.find(({ note }) => note && note !== settings.refresh_mode_reason)
            ?.note,
        }}
      />
      <Async query={stages}>
        {(rows) => (
          <DataTable
            rows={rows}
            empty="No stages"
            columns={[
              { title: "Stage", cell: (row) => row.stage },
              { title: "Reads", look: "prose", cell: (row) => row.reads },
              { title: "Operators", look: "prose", cell: (row) => row.operators },
              { title: "Rule", look: "prose", cell: (row) => row.rule },
              { title: "State", look: "prose", cell: (row) => row.state },
              { title: "Stored rows", look: "number", cell: ({ stored_rows: n }) => n && count(n) },
            ]}
          />
        )}
      </Async>
    </Section>
  );
}

function targetText({ target_lag: declared, target_sec: seconds }: PipelineNode): string {
  if (declared !== "DOWNSTREAM") return declared ?? "Not scheduled";
  return seconds ? `Downstream (${duration(seconds)})` : "Downstream";
}

interface Props {
  name: Name;
  settings: DynamicSettings;
  node: PipelineNode | undefined;
}

export function Overview({ name, settings, node }: Props): ReactNode {
  return (
    <>
      {node && (
        <>
          <Facts
            look="figures"
            facts={{
              Lag: duration(node.lag_sec ?? 0),
              "Target lag": targetText(node),
              "Data as of": node.data_timestamp ? dateTime(node.data_timestamp) : "Not initialized",
              Rows: count(node.row_count ?? 0),
            }}
          />
          <LagHistory name={name} node={node} />
        </>
      )}
      <RefreshMode name={name} settings={settings} />
    </>
  );
}

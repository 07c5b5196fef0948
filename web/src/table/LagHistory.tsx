import type { ReactNode } from "react";
import { quoted, type Name } from "../api/sqlText";
import type { PipelineNode } from "../pipeline/model";
import { POLL_MS } from "../pipeline/usePipeline";
import { useLocation } from "../shell/location";
import { count } from "../ui/format";
import { Section } from "../ui/Section";
import { Async, Empty } from "../ui/states";
import { Tabs } from "../ui/Tabs";
import { LagChart } from "./LagChart";
import { lagCurve, type Ending } from "./lagCurve";
import { useRows } from "./queries";

const RANGES = { "5m": 300, "1h": 3600, "6h": 21600, "24h": 86400, "7d": 604800 };
const MOST_REFRESHES = 10_000;
/** The default range has room for this many target lags. */
const TEETH = 12;

function endingsSql(seconds: number): string {
  return `SELECT state, refresh_end_time, data_timestamp, previous_data_timestamp
    FROM TABLE(SNOWFLAKE.INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(NAME => ?,
      DATA_TIMESTAMP_START => DATEADD(SECOND, -${seconds}, CURRENT_TIMESTAMP()),
      RESULT_LIMIT => ${MOST_REFRESHES}))
    ORDER BY refresh_end_time, data_timestamp`;
}

export function LagHistory({ name, node }: { name: Name; node: PipelineNode }): ReactNode {
  const { params } = useLocation();
  const ranges = Object.entries(RANGES);
  const needed = Math.max((node.target_sec ?? RANGES["1h"]) * TEETH, node.lag_sec ?? 0);
  const [range, seconds] = ranges.find(([key]) => key === params.range) ??
    ranges.find(([, span]) => span >= needed) ?? ["7d", RANGES["7d"]];
  const query = useRows<Ending>(
    endingsSql(seconds),
    [quoted(name)],
    POLL_MS * Math.ceil(seconds / 3600),
  );
  const choices = Object.fromEntries(ranges.map(([key]) => [key, key]));

  function chart(rows: Ending[]): ReactNode {
    const endings = rows.filter(({ state }) => state !== "SKIPPED");
    const isCut = rows.length === MOST_REFRESHES;
    const now = Math.max(node.checked_on, endings.at(-1)?.refresh_end_time ?? 0);
    const start = (isCut && endings[0]?.refresh_end_time) || now - seconds * 1000;
    // The history may be a moment newer than the status.
    const logged = endings.findLast(({ state }) => state === "SUCCEEDED")?.data_timestamp;
    const latest = logged ? Math.max(logged, node.data_timestamp ?? 0) : node.data_timestamp;
    const curve = lagCurve(endings, latest, start, now);
    if (curve.length === 0) return <Empty title="It has not been refreshed yet" />;
    const failures = endings.filter(({ state }) => state.endsWith("FAILED"));
    return (
      <>
        <LagChart
          curve={curve}
          failures={failures.map((ending) => ending.refresh_end_time)}
          target={node.target_sec}
          start={start}
          end={now}
        />
        <p className="legend muted">
          <span className="key lag">Lag</span>
          {node.target_sec && <span className="key target">Target</span>}
          {failures.length > 0 && <span className="key failed">Failed refresh</span>}
          {curve.length > 1 && <span>In the gaps it was on time and nothing changed.</span>}
          {isCut && <span>Only the last {count(MOST_REFRESHES)} refreshes are shown.</span>}
        </p>
      </>
    );
  }

  return (
    <Section
      title="Lag over time"
      actions={
        <Tabs label="Range" param="range" look="segments" choices={choices} current={range} />
      }
    >
      <Async query={query}>{chart}</Async>
    </Section>
  );
}

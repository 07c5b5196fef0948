import type { ReactNode } from "react";
import { literal, quoted, type Name } from "../api/sqlText";
import { DataTable } from "../ui/DataTable";
import { dateTime } from "../ui/format";
import { Section } from "../ui/Section";
import { Async } from "../ui/states";
import { useCostlyRows, useRows } from "./queries";
import { Verdict } from "./Verdict";

const RENEW_MS = 10_000;

interface Expectation {
  expectation_id: string;
  expectation_name: string;
  expectation_expression: string;
  metric_name: string;
  ref_arguments: { name?: string }[] | null;
}

interface Measurement {
  id: string;
  value: string | null;
  expectation_violated: boolean | null;
  measurement_time?: number;
  error_message?: string | null;
}

const MEASURED = "expectation_id::VARCHAR AS id, value::VARCHAR AS value, expectation_violated";

function metricText({ metric_name: metric, ref_arguments: columns }: Expectation): string {
  return `${metric}(${(columns ?? []).map(({ name }) => name).join(", ")})`;
}

function resultOf(found: Measurement | undefined): ReactNode {
  if (!found) return <span className="muted">Not measured yet</span>;
  if (found.error_message) return <span className="toned tone-bad">{found.error_message}</span>;
  return <Verdict violated={found.expectation_violated} />;
}

export function Expectations({ name }: { name: Name }): ReactNode {
  const entity = `REF_ENTITY_NAME => ${literal(quoted(name))}`;
  const table = `${entity}, REF_ENTITY_DOMAIN => 'TABLE'`;
  const defined = useRows<Expectation>(
    `SELECT * FROM TABLE(${quoted(name.slice(0, 1))}.INFORMATION_SCHEMA.DATA_METRIC_FUNCTION_EXPECTATIONS(${table}))
     ORDER BY expectation_name`,
  );
  const scheduled = useRows<Measurement>(
    `SELECT ${MEASURED}, measurement_time, error_message
     FROM TABLE(SNOWFLAKE.LOCAL.DATA_QUALITY_MONITORING_EXPECTATION_STATUS(${table}))
     QUALIFY ROW_NUMBER() OVER (PARTITION BY expectation_id ORDER BY measurement_time DESC) = 1`,
    [],
    RENEW_MS,
  );
  const now = useCostlyRows<Measurement>(
    `SELECT ${MEASURED}, CURRENT_TIMESTAMP() AS measurement_time
     FROM TABLE(SYSTEM$EVALUATE_DATA_QUALITY_EXPECTATIONS(${entity}))`,
    false,
  );
  const newestFirst = [...(now.data ?? []), ...(scheduled.data ?? [])].sort(
    (a, b) => (b.measurement_time ?? 0) - (a.measurement_time ?? 0),
  );
  const latest = (row: Expectation): Measurement | undefined =>
    newestFirst.find(({ id }) => id === row.expectation_id);
  const evaluate = (
    <button onClick={() => void now.refetch({ cancelRefetch: false })}>
      {now.isFetching && <span className="spinner" />}
      Evaluate now
    </button>
  );
  return (
    <Section title="Expectations" actions={defined.data?.length ? evaluate : null}>
      {now.error && <Async query={now}>{() => null}</Async>}
      {scheduled.error && !defined.error && <Async query={scheduled}>{() => null}</Async>}
      <Async query={defined}>
        {(rows) => (
          <DataTable
            rows={rows}
            empty="No expectations. ADD DATA METRIC FUNCTION attaches one."
            columns={[
              { title: "Expectation", cell: (row) => row.expectation_name },
              { title: "Result", cell: (row) => resultOf(latest(row)) },
              { title: "Metric", look: "code", cell: metricText },
              { title: "Condition", look: "code", cell: (row) => row.expectation_expression },
              { title: "Value", look: "number", cell: (row) => latest(row)?.value },
              {
                title: "Measured",
                cell: (row) => {
                  const time = latest(row)?.measurement_time;
                  return time && dateTime(time);
                },
              },
            ]}
          />
        )}
      </Async>
    </Section>
  );
}

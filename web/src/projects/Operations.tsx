import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { urlOf } from "../shell/location";
import { Verdict } from "../table/Verdict";
import { DataTable } from "../ui/DataTable";
import { count, words } from "../ui/format";
import { Link } from "../ui/Link";
import { Section } from "../ui/Section";
import { Failure, Loading } from "../ui/states";
import { refreshAll, testAll, type RefreshedTable, type TestReport } from "./commands";
import type { Target } from "./source";

interface OperationProps<T> {
  title: string;
  about: string;
  perform: () => Promise<T>;
  show: (outcome: T) => ReactNode;
}

function Operation<T>({ title, about, perform, show }: OperationProps<T>): ReactNode {
  const work = useMutation({ mutationFn: perform });
  const start = (
    <button aria-disabled={work.isPending} onClick={() => work.isPending || work.mutate()}>
      {title} all
    </button>
  );
  return (
    <Section title={title} actions={start}>
      <p className="muted">{about}</p>
      {work.isPending && <Loading>Running…</Loading>}
      {work.error && <Failure error={work.error} />}
      {work.isSuccess && show(work.data)}
    </Section>
  );
}

function tableLink({ table_name: name }: { table_name: string }): ReactNode {
  return <Link to={urlOf("table", { name })}>{name}</Link>;
}

function showRefreshed(tables: RefreshedTable[]): ReactNode {
  return (
    <DataTable
      rows={tables}
      empty="The project has no dynamic tables"
      columns={[
        { title: "Table", cell: tableLink },
        { title: "Action", cell: (row) => words(row.refresh_action) },
        { title: "Inserted", look: "number", cell: (row) => count(row.statistics.inserted_rows) },
        { title: "Deleted", look: "number", cell: (row) => count(row.statistics.deleted_rows) },
      ]}
    />
  );
}

function showTested({ expectations }: TestReport): ReactNode {
  return (
    <DataTable
      rows={expectations}
      empty="The project has no expectations"
      columns={[
        { title: "Expectation", cell: (row) => row.expectation_name },
        { title: "Result", cell: (row) => <Verdict violated={row.expectation_violated} /> },
        { title: "Table", cell: tableLink },
        {
          title: "Metric",
          look: "code",
          cell: (row) => `${row.metric_name}(${row.column_names.join(", ")})`,
        },
        { title: "Condition", look: "code", cell: (row) => row.expectation_expression },
        {
          title: "Value",
          look: "number",
          cell: ({ value }) => (value === null ? null : String(value)),
        },
      ]}
    />
  );
}

export function Operations({ target }: { target: Target }): ReactNode {
  return (
    <>
      <Operation
        title="Refresh"
        about="Brings the project's dynamic tables to one data timestamp."
        perform={() => refreshAll(target)}
        show={showRefreshed}
      />
      <Operation
        title="Test"
        about="Measures the project's expectations now."
        perform={() => testAll(target)}
        show={showTested}
      />
    </>
  );
}

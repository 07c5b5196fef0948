import type { ReactNode } from "react";
import { quoted, type Name } from "../api/sqlText";
import { Code } from "../editor/Editor";
import { DataTable } from "../ui/DataTable";
import { dateTime } from "../ui/format";
import { Section } from "../ui/Section";
import { Async } from "../ui/states";
import { useRows, type Relation } from "./queries";

interface DescribedColumn {
  name: string;
  type: string;
  "null?": string;
  default: string | null;
  comment: string | null;
}

export function Definition({ name, relation }: { name: Name; relation: Relation }): ReactNode {
  const kind = relation.kind === "VIEW" ? "VIEW" : "TABLE";
  const ddl = useRows<{ text: string }>(`SELECT GET_DDL('${kind}', ?) AS text`, [quoted(name)]);
  const columns = useRows<DescribedColumn>(`DESCRIBE ${kind} ${quoted(name)}`);
  const origin = `Owned by ${relation.owner}, created ${dateTime(relation.created_on)}`;
  return (
    <>
      <Section title="Definition" actions={<span className="muted">{origin}</span>}>
        <Async query={ddl}>{([row]) => <Code label="Definition" text={row?.text ?? ""} />}</Async>
      </Section>
      <Section title="Columns">
        <Async query={columns}>
          {(rows) => (
            <DataTable
              rows={rows}
              empty="No columns"
              columns={[
                { title: "Name", cell: (row) => row.name },
                { title: "Type", look: "code", cell: (row) => row.type },
                { title: "Nullable", cell: (row) => (row["null?"] === "Y" ? "Yes" : "No") },
                { title: "Default", look: "code", cell: (row) => row.default },
                { title: "Comment", look: "prose", cell: (row) => row.comment },
              ]}
            />
          )}
        </Async>
      </Section>
    </>
  );
}

import { useState, type ReactNode } from "react";
import { Code } from "../editor/Editor";
import { Badge, type Tone } from "../ui/Badge";
import { DataTable } from "../ui/DataTable";
import { count, sentence, words } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Section";
import { Empty, Notice } from "../ui/states";
import { changeLines } from "./changeLines";
import type { Change, DataEffect, Report } from "./commands";

const TONES: Record<Change["type"], Tone> = { CREATE: "good", ALTER: "warn", DROP: "bad" };

export function summaryOf({ changeset }: Report): string {
  if (changeset.length === 0) return "No changes";
  const number = (type: string): number =>
    changeset.filter((change) => change.type === type).length;
  return `${number("CREATE")} to create, ${number("ALTER")} to alter, ${number("DROP")} to drop`;
}

function ChangeView({ change }: { change: Change }): ReactNode {
  const { type, object_id: object, changes } = change;
  const [open, setOpen] = useState(type === "ALTER");
  return (
    <div className="change">
      <button aria-expanded={open} disabled={changes.length === 0} onClick={() => setOpen(!open)}>
        <Icon name="chevron" />
        <Badge tone={TONES[type]}>{words(type)}</Badge>
        <strong className="clipped">{object.fqn}</strong>
        <span className="muted">{words(object.domain)}</span>
      </button>
      {open && (
        <pre className="diff">
          {changeLines(changes).map(({ sign, depth, text }, i) => (
            <span key={i} data-sign={sign}>{`${sign} ${"  ".repeat(depth)}${text}\n`}</span>
          ))}
        </pre>
      )}
    </div>
  );
}

function EffectBadge({ effect }: { effect: DataEffect }): ReactNode {
  const harms = effect.rows_lost > 0 || effect.rows_thawed > 0 || effect.action === "FAIL";
  return <Badge tone={harms ? "bad" : "info"}>{words(effect.action)}</Badge>;
}

function reasonOf({ reason, lost_columns: lost }: DataEffect): string {
  return sentence(reason) + (lost.length > 0 ? `. Loses ${lost.join(", ")}` : "");
}

function RenderedFiles({ rendered }: { rendered: Record<string, string> }): ReactNode {
  const paths = Object.keys(rendered);
  const [path = paths[0], setPath] = useState<string>();
  if (!path) return null;
  const choice = (
    <select
      aria-label="Rendered file"
      value={path}
      onChange={(event) => setPath(event.target.value)}
    >
      {paths.map((each) => (
        <option key={each} value={each}>
          {each}
        </option>
      ))}
    </select>
  );
  return (
    <Section title="Rendered SQL" actions={choice}>
      <Code label="Rendered SQL" text={(rendered[path] ?? "").trimEnd()} />
    </Section>
  );
}

export function ReportView({ report }: { report: Report }): ReactNode {
  return (
    <>
      {report.data_loss && <Notice tone="bad">Data is lost: see the effect on data.</Notice>}
      {report.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {sentence(warning)}
        </Notice>
      ))}
      <Section title="Changes" actions={<span className="muted">{summaryOf(report)}</span>}>
        {report.changeset.length === 0 && <Empty title="Everything matches the definitions" />}
        {report.changeset.map((change, i) => (
          <ChangeView key={i} change={change} />
        ))}
      </Section>
      <Section title="Effect on data">
        <DataTable
          rows={report.data_effects}
          empty="No stored rows are affected"
          columns={[
            { title: "Object", cell: (row) => row.object_id.fqn },
            { title: "Effect", cell: (row) => <EffectBadge effect={row} /> },
            { title: "Recomputed", look: "number", cell: (row) => count(row.rows_recomputed) },
            { title: "Kept frozen", look: "number", cell: (row) => count(row.rows_frozen) },
            { title: "Thawed", look: "number", cell: (row) => count(row.rows_thawed) },
            { title: "Lost", look: "number", cell: (row) => count(row.rows_lost) },
            { title: "Reason", look: "prose", cell: reasonOf },
          ]}
        />
      </Section>
      <RenderedFiles rendered={report.rendered} />
    </>
  );
}

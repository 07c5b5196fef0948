import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { literal, quoted, type Name } from "../api/sqlText";
import { execute } from "../api/statements";
import type { PipelineNode } from "../pipeline/model";
import { FormDialog } from "../ui/FormDialog";
import { Icon, type IconName } from "../ui/Icon";
import { Notice } from "../ui/states";

function lagClause(lag: string): string {
  return `SET TARGET_LAG = ${lag.toUpperCase() === "DOWNSTREAM" ? "DOWNSTREAM" : literal(lag)}`;
}

export function Actions({ name, node }: { name: Name; node: PipelineNode }): ReactNode {
  const client = useQueryClient();
  const [asksLag, setAsksLag] = useState(false);

  async function alter(clause: string): Promise<void> {
    try {
      await execute(`ALTER DYNAMIC TABLE ${quoted(name)} ${clause}`, { aside: true });
    } finally {
      void client.invalidateQueries({ queryKey: ["table"] });
      await client.invalidateQueries({ queryKey: ["pipeline"] });
    }
  }

  const action = useMutation({ mutationFn: alter });
  const button = (label: string, icon: IconName): ReactNode => {
    const clause = label.toUpperCase();
    const running = action.isPending && action.variables === clause;
    return (
      <button aria-disabled={running} onClick={() => running || action.mutate(clause)}>
        {running ? <span className="spinner" /> : <Icon name={icon} />}
        {label}
      </button>
    );
  };
  const resumable = node.status === "SUSPENDED" && !node.suspension_code?.startsWith("UPSTREAM_");
  return (
    <>
      {button("Refresh", "refresh")}
      {resumable ? button("Resume", "play") : button("Suspend", "pause")}
      <button onClick={() => setAsksLag(true)}>
        <Icon name="clock" />
        Change lag
      </button>
      {action.error && <Notice tone="bad">{action.error.message}</Notice>}
      {action.isSuccess && action.variables === "REFRESH" && (
        <Notice tone="good">Refreshed, with the dynamic tables that it reads.</Notice>
      )}
      {asksLag && (
        <FormDialog
          title="Change the target lag"
          action="Change"
          onSubmit={(field) => alter(lagClause(field("lag")))}
          onClose={() => setAsksLag(false)}
        >
          <label>
            Target lag
            <input name="lag" defaultValue={node.target_lag ?? ""} required />
          </label>
          <p className="muted">Such as 30 seconds or 2 hours. DOWNSTREAM follows its readers.</p>
        </FormDialog>
      )}
    </>
  );
}

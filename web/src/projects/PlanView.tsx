import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { currentLogin } from "../api/login";
import { parseName } from "../api/sqlText";
import { navigate, useLocation } from "../shell/location";
import { FormDialog } from "../ui/FormDialog";
import { Empty, Failure, Loading, Notice } from "../ui/states";
import { deploy, plan, type Report } from "./commands";
import { ReportView, summaryOf } from "./ReportView";
import { MANIFEST, parseManifest, type Snapshot, type Target } from "./source";
import type { ProjectFiles } from "./useFiles";

interface Plan {
  target: Target;
  snapshot: Snapshot;
  report: Report;
}

async function saveAndPlan(files: ProjectFiles, targetName: string): Promise<Plan> {
  const snapshot = await files.save();
  // The manifest may be among what has changed.
  const { targets } = await parseManifest(snapshot.files[MANIFEST] ?? "");
  const target = targets.find(({ name }) => name === targetName);
  if (!target) throw new Error(`The manifest no longer has the target ${targetName}.`);
  return { target, snapshot, report: await plan(target, snapshot) };
}

function DeployDialog(props: { plan: Plan; origin: string; onClose: () => void }): ReactNode {
  const { target, snapshot, report } = props.plan;
  const client = useQueryClient();
  const { urlWith } = useLocation();
  const role = currentLogin.get()?.pages.role;
  const owner = parseName(target.project_owner)?.at(-1);

  async function submit(field: (name: string) => string): Promise<void> {
    const options = { alias: field("alias"), allowDataLoss: !!field("loss"), origin: props.origin };
    const { metadata } = await deploy(target, snapshot, options);
    client.removeQueries({ queryKey: ["deployments"] });
    navigate(urlWith({ tab: "deployments", deployment: metadata.deployment_name }));
  }

  return (
    <FormDialog
      title={`Deploy to ${target.name}`}
      action="Deploy"
      danger={report.data_loss}
      onSubmit={submit}
      onClose={props.onClose}
    >
      <p>{summaryOf(report)}, in one transaction.</p>
      {owner && owner !== role && (
        <Notice tone="warn">
          The manifest names {owner} as the owner. A project that does not exist yet will belong to
          your role, {role}.
        </Notice>
      )}
      <label>
        Alias (optional)
        <input name="alias" placeholder="release-1" />
      </label>
      {report.data_loss && (
        <label className="check">
          <input name="loss" type="checkbox" required />I accept the loss of data that the plan
          shows
        </label>
      )}
    </FormDialog>
  );
}

export function PlanView(props: {
  target: Target;
  files: ProjectFiles;
  origin: string;
}): ReactNode {
  const { target, files, origin } = props;
  const [deploying, setDeploying] = useState(false);
  const planning = useMutation({ mutationFn: () => saveAndPlan(files, target.name) });
  const planned = planning.data;
  return (
    <>
      <div className="row">
        <button
          className={planned ? "" : "primary"}
          disabled={planning.isPending}
          onClick={() => planning.mutate()}
        >
          {Object.keys(files.edits).length > 0 ? "Save and plan" : "Plan"}
        </button>
        <button
          className={planned ? "primary" : ""}
          disabled={!planned}
          onClick={() => setDeploying(true)}
        >
          Deploy…
        </button>
      </div>
      {planning.isIdle && (
        <Empty title="No plan yet">
          <p>A plan shows what a deploy to {target.name} would change, and changes nothing.</p>
        </Empty>
      )}
      {planning.isPending && <Loading>Planning…</Loading>}
      {planning.error && <Failure error={planning.error} />}
      {planned && <ReportView report={planned.report} />}
      {planned && deploying && (
        <DeployDialog plan={planned} origin={origin} onClose={() => setDeploying(false)} />
      )}
    </>
  );
}

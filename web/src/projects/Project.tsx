import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { navigate, urlOf, useLocation } from "../shell/location";
import { Link } from "../ui/Link";
import { Async, Empty, Failure } from "../ui/states";
import { chosen, Tabs } from "../ui/Tabs";
import { Deployments } from "./Deployments";
import { FileEditor } from "./FileEditor";
import { Operations } from "./Operations";
import { PlanView } from "./PlanView";
import { labelOf, MANIFEST, parseManifest, type Snapshot, type Source } from "./source";
import { useFiles, type ProjectFiles } from "./useFiles";

const TABS = {
  files: "Files",
  plan: "Plan and deploy",
  deployments: "Deployments",
  operations: "Refresh and test",
};

interface Props {
  source: Source;
  files: ProjectFiles;
  snapshot: Snapshot;
}

function ProjectView({ source, files, snapshot }: Props): ReactNode {
  const { params, urlWith } = useLocation();
  const tab = chosen(TABS, params.tab);
  const text = snapshot.files[MANIFEST] ?? "";
  const manifest = useQuery({
    queryKey: ["manifest", text],
    queryFn: () => parseManifest(text),
    placeholderData: keepPreviousData,
  });
  const { targets = [], default_target: usual = "" } = manifest.data ?? {};
  const target = targets.find(({ name }) => name === (params.target ?? usual).toUpperCase());
  const commit = snapshot.commit && ` at ${snapshot.commit.slice(0, 10)}`;
  return (
    <>
      <header className="page-head">
        <div>
          <p>
            <Link to={urlOf("projects")}>Projects</Link>
          </p>
          <h1 className="clipped">{labelOf(source)}</h1>
          <p className="muted">
            {(target ? `Deploys as ${target.project_name}` : "No target chosen") + commit}
          </p>
        </div>
        <label className="row">
          Target
          <select
            value={target?.name ?? ""}
            onChange={(event) =>
              navigate(urlWith({ target: event.target.value, deployment: null }))
            }
          >
            {!target && <option value="">Choose…</option>}
            {targets.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </header>
      {manifest.error && <Failure error={manifest.error} />}
      <Tabs label="Project" param="tab" choices={TABS} current={tab} />
      {tab === "files" && <FileEditor files={files} snapshot={snapshot} />}
      {tab !== "files" && !target && !manifest.isPending && <Empty title="Choose a target first" />}
      {tab === "plan" && target && (
        <PlanView key={target.name} target={target} files={files} origin={labelOf(source)} />
      )}
      {tab === "deployments" && target && <Deployments target={target} />}
      {tab === "operations" && target && <Operations key={target.name} target={target} />}
    </>
  );
}

export function Project({ source }: { source: Source }): ReactNode {
  const files = useFiles(source);
  return (
    <Async query={files.stored}>
      {(snapshot) =>
        MANIFEST in snapshot.files ? (
          <ProjectView source={source} files={files} snapshot={snapshot} />
        ) : (
          <Empty title={`${labelOf(source)} has no ${MANIFEST}`}>
            <Link to={urlOf("projects")}>Choose another project</Link>
          </Empty>
        )
      }
    </Async>
  );
}

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { urlOf, useLocation, useTitle } from "../shell/location";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { Async, Empty } from "../ui/states";
import { Project } from "./Project";
import { findSources, labelOf, paramsOf, sourceIn, type Source } from "./source";

function SourceCard({ source }: { source: Source }): ReactNode {
  return (
    <Link to={urlOf("projects", paramsOf(source))} className="card source-card">
      <Icon name={"git" in source ? "git" : "folder"} />
      <strong className="clipped">{labelOf(source)}</strong>
      <span className="end muted">{"git" in source ? "Git, read-only" : "Stage"}</span>
    </Link>
  );
}

function SourceList(): ReactNode {
  const query = useQuery({ queryKey: ["project-sources"], queryFn: findSources });
  return (
    <>
      <header className="page-head">
        <div>
          <h1>Projects</h1>
          <p className="muted">Folders of definitions to plan and deploy. Choose one.</p>
        </div>
      </header>
      <Async query={query}>
        {(sources) =>
          sources.length > 0 ? (
            sources.map((source) => <SourceCard key={labelOf(source)} source={source} />)
          ) : (
            <Empty title="No projects that your role may read">
              <p>
                PUT a folder with a <code>manifest.yml</code> into a stage, or start the server with{" "}
                <code>--allow-git-source URL</code>.
              </p>
            </Empty>
          )
        }
      </Async>
    </>
  );
}

export default function ProjectsPage(): ReactNode {
  const source = sourceIn(useLocation().params);
  useTitle(source ? labelOf(source) : "Projects");
  return (
    <div className="page">
      {source ? <Project key={labelOf(source)} source={source} /> : <SourceList />}
    </div>
  );
}

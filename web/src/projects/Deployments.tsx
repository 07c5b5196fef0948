import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ServerError } from "../api/http";
import { select, selectOne } from "../api/records";
import { quoted } from "../api/sqlText";
import { useLocation } from "../shell/location";
import { Badge } from "../ui/Badge";
import { DataTable } from "../ui/DataTable";
import { dateTime, words } from "../ui/format";
import { Link } from "../ui/Link";
import { Section } from "../ui/Section";
import { Async, Notice } from "../ui/states";
import { projectOf, type Report } from "./commands";
import { ReportView } from "./ReportView";
import type { Target } from "./source";

const NOT_FOUND = "002003";

interface Deployment {
  created_on: number;
  name: string;
  alias: string | null;
  source_file_path: string | null;
  git_commit_hash: string | null;
  command: string;
  status: string;
  error_message: string | null;
  user_name: string;
}

async function listDeployments(target: Target): Promise<Deployment[]> {
  try {
    return await select(`SHOW DEPLOYMENTS IN DCM PROJECT ${projectOf(target)}`);
  } catch (error) {
    // The first deploy creates the project.
    if (error instanceof ServerError && error.code === NOT_FOUND) return [];
    throw error;
  }
}

function Outcome({ target, name }: { target: Target; name: string }): ReactNode {
  type Described = Deployment & Record<"result" | "rendered", string | null>;
  const query = useQuery({
    queryKey: ["deployments", target.project_name, name],
    queryFn: () =>
      selectOne<Described>(
        `DESCRIBE DEPLOYMENT ${quoted([name])} IN DCM PROJECT ${projectOf(target)}`,
      ),
  });
  return (
    <Async query={query}>
      {({ error_message: error, result, rendered }) => (
        <>
          <Notice tone={error ? "bad" : "good"}>
            {error ? `${name} failed: ${error}` : `${name} succeeded.`}
          </Notice>
          {result && (
            <ReportView
              report={{ ...(JSON.parse(result) as Report), rendered: JSON.parse(rendered ?? "{}") }}
            />
          )}
        </>
      )}
    </Async>
  );
}

export function Deployments({ target }: { target: Target }): ReactNode {
  const { params, urlWith } = useLocation();
  const query = useQuery({
    queryKey: ["deployments", target.project_name],
    queryFn: () => listDeployments(target),
  });
  return (
    <>
      <Section title="Deployments">
        <Async query={query}>
          {(rows) => (
            <DataTable
              rows={rows}
              empty={`No deployments to ${target.name} that your role may see`}
              columns={[
                {
                  title: "Name",
                  cell: ({ name }) => (
                    <Link to={urlWith({ deployment: name })} current={name === params.deployment}>
                      {name}
                    </Link>
                  ),
                },
                { title: "Alias", cell: (row) => row.alias },
                {
                  title: "Status",
                  cell: ({ status }) => (
                    <Badge tone={status === "FAILED" ? "bad" : "good"}>{words(status)}</Badge>
                  ),
                },
                { title: "Command", cell: (row) => words(row.command) },
                { title: "Time", cell: (row) => dateTime(row.created_on) },
                { title: "By", cell: (row) => row.user_name },
                { title: "Source", look: "prose", cell: (row) => row.source_file_path },
                { title: "Commit", look: "code", cell: (row) => row.git_commit_hash?.slice(0, 10) },
              ]}
            />
          )}
        </Async>
      </Section>
      {params.deployment && (
        <Outcome key={params.deployment} target={target} name={params.deployment} />
      )}
    </>
  );
}

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { lazy, Suspense, useEffect, useState, type ReactNode } from "react";
import { currentLogin, keepSessionsAlive, type Login } from "../api/login";
import { useStored } from "../api/storedValue";
import { PipelinePage } from "../pipeline/PipelinePage";
import { Link } from "../ui/Link";
import { Empty, Loading } from "../ui/states";
import { CrashBarrier } from "./CrashBarrier";
import { urlOf, useLocation } from "./location";
import { LoginPage } from "./LoginPage";
import { useAppliedTheme } from "./theme";
import { TopBar } from "./TopBar";

// These bring the editor along, for which the pipeline should not wait.
const TablePage = lazy(() => import("../table/TablePage"));
const WorksheetPage = lazy(() => import("../worksheet/WorksheetPage"));
const ProjectsPage = lazy(() => import("../projects/ProjectsPage"));

const HEARTBEAT_MS = 60_000;

function CurrentPage({ page }: { page: string }): ReactNode {
  if (page === "") return <PipelinePage />;
  if (page === "table") return <TablePage />;
  if (page === "worksheets") return <WorksheetPage />;
  if (page === "projects") return <ProjectsPage />;
  return (
    <Empty title="There is no such page">
      <Link to={urlOf("")}>Go to the pipeline</Link>
    </Empty>
  );
}

function Console({ login }: { login: Login }): ReactNode {
  const { page } = useLocation();
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: {
          queries: { retry: false, networkMode: "always", refetchOnWindowFocus: false },
          mutations: { networkMode: "always" },
        },
      }),
  );
  useEffect(() => {
    const timer = setInterval(() => void keepSessionsAlive(), HEARTBEAT_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <QueryClientProvider client={client}>
      <a className="skip-link" href="#content">
        Skip to the content
      </a>
      <TopBar login={login} />
      <main id="content" tabIndex={-1}>
        <CrashBarrier key={page}>
          <Suspense fallback={<Loading />}>
            <CurrentPage page={page} />
          </Suspense>
        </CrashBarrier>
      </main>
    </QueryClientProvider>
  );
}

export function App(): ReactNode {
  const login = useStored(currentLogin);
  useAppliedTheme();
  if (!login) return <LoginPage />;
  // Nothing that one user or role has read is shown to the next.
  return <Console key={JSON.stringify([login.user, login.pages.role])} login={login} />;
}

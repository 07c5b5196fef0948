import {
  QueryClient,
  skipToken,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from "@tanstack/react-query";
import { currentLogin } from "../api/login";
import { labelOf, readSnapshot, storeFile, type Snapshot, type Source } from "./source";

/** New texts by path; null for a file that is to be removed. */
export type Edits = Record<string, string | null>;

export interface ProjectFiles {
  stored: UseQueryResult<Snapshot>;
  edits: Edits;
  editable: boolean;
  edit: (path: string, text: string | null) => void;
  discard: () => void;
  /** Writes the edits, and gives the source as it is afterwards. */
  save: () => Promise<Snapshot>;
}

/** Apart from the console's cache, which a change of role or a new login empties. */
const keeper = new QueryClient({ defaultOptions: { queries: { gcTime: Infinity } } });

addEventListener("beforeunload", (event) => {
  const all = keeper.getQueriesData<Edits>({});
  if (all.some(([, edits]) => Object.keys(edits ?? {}).length > 0)) event.preventDefault();
});

/** A source's files with the user's unsaved edits, which are kept while other pages are shown. */
export function useFiles(source: Source): ProjectFiles {
  const client = useQueryClient();
  const storedQuery = {
    queryKey: ["project", labelOf(source)],
    queryFn: () => readSnapshot(source),
  };
  const stored = useQuery(storedQuery);
  const editsKey = [currentLogin.get()?.user, labelOf(source)];
  const edits = useQuery<Edits>({ queryKey: editsKey, queryFn: skipToken }, keeper).data ?? {};

  function keepEdits(all: Edits, snapshot: Snapshot | undefined): void {
    const differing = Object.entries(all).filter(
      ([path, text]) => text !== (snapshot?.files[path] ?? null),
    );
    keeper.setQueryData(editsKey, Object.fromEntries(differing));
  }

  const latestEdits = (): Edits => keeper.getQueryData<Edits>(editsKey) ?? {};
  return {
    stored,
    edits,
    editable: "stage" in source,
    edit: (path, text) => keepEdits({ ...latestEdits(), [path]: text }, stored.data),
    discard: () => keepEdits({}, stored.data),
    async save() {
      if ("stage" in source && stored.data) {
        for (const [path, text] of Object.entries(latestEdits()))
          await storeFile(source, stored.data, path, text);
      }
      await client.cancelQueries({ queryKey: storedQuery.queryKey });
      const snapshot = await client.fetchQuery(storedQuery);
      keepEdits(latestEdits(), snapshot);
      return snapshot;
    },
  };
}

import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { execute, resultOf, type ResultSet } from "../api/statements";
import { MAX_GRID_ROWS } from "../grid/geometry";
import type { Statement } from "./script";

export interface Step extends Statement {
  startedAt: number;
  /** Set when it has ended, with a result or an error. */
  seconds?: number;
  result?: ResultSet;
  error?: Error;
}

export interface Run {
  /** The worksheet's text when the run began. */
  script: string;
  steps: Step[];
  planned: number;
  /** Null once the run has ended. */
  stop: AbortController | null;
}

async function finish(step: Step, work: () => Promise<ResultSet>): Promise<Step> {
  const ending = await work().then(
    (result) => ({ result }),
    (error: Error) => ({ error }),
  );
  return { ...step, ...ending, seconds: (Date.now() - step.startedAt) / 1000 };
}

/** Runs statements in turn, up to the first that fails. */
async function perform(
  script: string,
  choose: () => Promise<Statement[]>,
  show: (run: Run) => void,
): Promise<void> {
  const stop = new AbortController();
  let run: Run = { script, steps: [], planned: 0, stop };
  const update = (change: Partial<Run>): void => show((run = { ...run, ...change }));
  update({});
  const statements = await choose().catch((error: Error) => {
    update({ steps: [{ text: "", from: 0, startedAt: Date.now(), seconds: 0, error }] });
    return [];
  });
  for (const statement of statements) {
    const done = run.steps;
    const step = { ...statement, startedAt: Date.now() };
    update({ steps: [...done, step], planned: statements.length });
    const ended = await finish(step, async () =>
      resultOf(
        await execute(step.text, { lane: "worksheets", signal: stop.signal }),
        MAX_GRID_ROWS,
      ),
    );
    update({ steps: [...done, ended] });
    if (ended.error || stop.signal.aborted) break;
  }
  update({ stop: null });
}

export interface Runner {
  run: Run | undefined;
  start: (script: string, choose: () => Promise<Statement[]>) => void;
}

/** A worksheet's last run, which goes on and is kept while the user looks at other pages. */
export function useRunner(worksheet: string): Runner {
  const client = useQueryClient();
  const queryKey = ["run", worksheet];
  const { data: run } = useQuery<Run>({ queryKey, queryFn: skipToken, structuralSharing: false });
  return {
    run,
    start(script, choose) {
      if (client.getQueryData<Run>(queryKey)?.stop) return;
      void perform(script, choose, (next) => client.setQueryData(queryKey, next)).then(() =>
        client.invalidateQueries({ queryKey: ["catalog"] }),
      );
    },
  };
}

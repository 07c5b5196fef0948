import { useEffect, useState, type ReactNode } from "react";
import { DownloadButton } from "../grid/DownloadButton";
import { Grid } from "../grid/Grid";
import { count, counted, duration } from "../ui/format";
import { Empty, Loading, Notice } from "../ui/states";
import { failureOf, type PlacedFailure } from "./failure";
import type { Run, Step } from "./run";

const EXCERPT = 60;

function Elapsed({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return <Loading>Running for {duration(Math.max(Math.round((now - since) / 1000), 0))}</Loading>;
}

function summary({ result, seconds }: Step): string {
  if (!result) return "";
  const shown =
    result.rows.length < result.total ? `The first ${count(result.rows.length)} of ` : "";
  return `${shown}${counted(result.total, "row")} in ${duration(seconds ?? 0)}`;
}

interface Props {
  name: string;
  run: Run | undefined;
  onShowFailure: (failure: PlacedFailure) => void;
}

export function Results({ name, run, onShowFailure }: Props): ReactNode {
  const [chosen, setChosen] = useState<Step>();
  const step = run?.steps.find((each) => each === chosen) ?? run?.steps.at(-1);
  if (!run || !step) {
    if (run?.stop) return <Loading>Running</Loading>;
    return (
      <Empty title={run ? "There is no statement to run" : "Results appear here"}>
        <p>
          <kbd>Ctrl Enter</kbd> runs the selection, or the statement at the cursor.{" "}
          <kbd>Ctrl Shift Enter</kbd> runs all.
        </p>
      </Empty>
    );
  }
  const failure = step.error && failureOf(run);
  return (
    <>
      <header className="row">
        <h2>Results</h2>
        {run.planned > 1 && (
          <select
            aria-label="Statement"
            value={run.steps.indexOf(step)}
            onChange={(event) => setChosen(run.steps[Number(event.target.value)])}
          >
            {run.steps.map(({ text }, i) => (
              <option key={i} value={i}>
                {i + 1} of {run.planned}: {text.slice(0, EXCERPT)}
              </option>
            ))}
          </select>
        )}
        <span className="end muted" role="status">
          {summary(step)}
        </span>
        {step.result && <DownloadButton result={step.result} name={name} />}
      </header>
      {failure && (
        <div className="failure">
          <Notice tone="bad">
            <span>{failure.message}</span>
            <button onClick={() => onShowFailure(failure)}>Go to it</button>
          </Notice>
        </div>
      )}
      {step.result && (
        <Grid key={`${step.from} ${step.startedAt}`} result={step.result} label="Results" />
      )}
      {step.seconds === undefined && <Elapsed since={step.startedAt} />}
    </>
  );
}

import { useState, type ReactNode } from "react";
import { Section } from "../ui/Section";

interface Props {
  title: string;
  about: string;
  action: string;
  children: ReactNode;
}

/** A section whose query costs too much to run unasked. Each click runs it again. */
export function OnDemand({ title, about, action, children }: Props): ReactNode {
  const [runs, setRuns] = useState(0);
  return (
    <Section title={title} actions={<button onClick={() => setRuns(runs + 1)}>{action}</button>}>
      <p className="muted">{about}</p>
      {runs > 0 && <div key={runs}>{children}</div>}
    </Section>
  );
}

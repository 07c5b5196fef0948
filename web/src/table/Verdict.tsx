import type { ReactNode } from "react";
import { Badge } from "../ui/Badge";

/** `violated` is null if the metric had no value. */
export function Verdict({ violated }: { violated: boolean | null }): ReactNode {
  if (violated === null) return <Badge tone="plain">No verdict</Badge>;
  return (
    <Badge tone={violated ? "bad" : "good"} icon={violated ? "alert" : "check"}>
      {violated ? "Violated" : "Met"}
    </Badge>
  );
}

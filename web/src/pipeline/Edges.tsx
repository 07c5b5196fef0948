import type { ReactNode } from "react";
import { isTroubled } from "./diagnosis";
import type { Edge, Layout } from "./layout";
import type { Pipeline } from "./model";

const ARROW = "m-6 -4l6 4l-6 4";

function pathOf({ points }: Edge): string {
  const steps = points.map(({ x, y }, i) => {
    const previous = points[i - 1];
    if (!previous) return `M${x} ${y}`;
    const middle = (previous.x + x - 8) / 2;
    return `C${middle} ${previous.y} ${middle} ${y} ${x - 8} ${y}H${x}`;
  });
  return steps.join("") + ARROW;
}

interface Props {
  layout: Layout;
  pipeline: Pipeline;
  /** The nodes that stand out, if any do. */
  lit: Set<string> | null;
}

/** One path for each look, which is far less to draw than one for each edge. */
export function Edges({ layout, pipeline, lit }: Props): ReactNode {
  const paths = { dim: "", plain: "", lit: "", troubled: "" };
  for (const edge of layout.edges) {
    const ends = [edge.from, edge.to];
    const troubled = ends.every((id) => {
      const node = pipeline.get(id);
      return node && isTroubled(node);
    });
    if (lit && !ends.every((id) => lit.has(id))) paths.dim += pathOf(edge);
    else paths[troubled ? "troubled" : lit ? "lit" : "plain"] += pathOf(edge);
  }
  return (
    <svg className="edges" width={layout.width} height={layout.height} aria-hidden="true">
      {Object.entries(paths).map(([look, path]) => (
        <path key={look} className={look} d={path} />
      ))}
    </svg>
  );
}

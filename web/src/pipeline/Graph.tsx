import { useLayoutEffect, useMemo, useRef, type KeyboardEvent, type ReactNode } from "react";
import { Icon } from "../ui/Icon";
import { useSize } from "../ui/useSize";
import { Camera } from "./camera";
import { Edges } from "./Edges";
import { followGestures } from "./gestures";
import { GraphNode } from "./GraphNode";
import { layOut, type Layout, type Shape } from "./layout";
import { bySeverity, type Pipeline } from "./model";
import { neighbour } from "./neighbours";

const ZOOM_STEP = 1.3;

interface Props {
  /** Only the nodes to draw. */
  pipeline: Pipeline;
  selected: string | undefined;
  lit: Set<string> | null;
  onSelect: (id: string | null) => void;
  onOpen: (id: string) => void;
}

function idAt(target: EventTarget): string | null {
  return (target as Element).closest<HTMLElement>(".node")?.dataset.id ?? null;
}

export function Graph({ pipeline, selected, lit, onSelect, onOpen }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const layer = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera>(null);
  const { width, height } = useSize(frame);
  const handled = useRef<Layout>(null);
  const nodes = [...pipeline.values()];
  // Lags change with every poll, but the costly layout only with the shape.
  const shape = JSON.stringify(
    nodes.map(({ id, inputs }) => [id, inputs.filter((input) => pipeline.has(input))]),
  );
  const layout = useMemo(() => layOut(JSON.parse(shape) as Shape), [shape]);
  const candidates = nodes.filter(({ id }) => !lit || lit.has(id));
  const anchor =
    pipeline.get(selected ?? "")?.id ?? (candidates.sort(bySeverity)[0] ?? nodes[0])?.id ?? "";
  const anchorPlace = useRef(layout.places.get(anchor));
  const wanted = lit ? layout.places.get(anchor) : undefined;

  useLayoutEffect(() => {
    anchorPlace.current = layout.places.get(anchor);
  });
  useLayoutEffect(() => {
    if (!frame.current || !layer.current) return;
    camera.current = new Camera(frame.current, layer.current);
    return followGestures(frame.current, camera.current);
  }, []);
  // The view follows the frame's size until the user takes over.
  useLayoutEffect(() => {
    if (anchorPlace.current && handled.current !== layout)
      camera.current?.open(layout, anchorPlace.current);
  }, [layout, width, height]);
  useLayoutEffect(() => {
    if (wanted) camera.current?.reveal(wanted);
  }, [wanted]);

  function press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const id = idAt(event.target);
    const next = id && neighbour(layout.places, id, event.key);
    if (next) layer.current?.querySelector<HTMLElement>(`[data-id="${CSS.escape(next)}"]`)?.focus();
    else if (event.key === "Enter" && id) onOpen(id);
    else if (event.key === "Escape") onSelect(null);
    else if (event.key === "+" || event.key === "=") camera.current?.zoomBy(ZOOM_STEP);
    else if (event.key === "-") camera.current?.zoomBy(1 / ZOOM_STEP);
    else if (event.key === "0") camera.current?.fit(layout);
    else return;
    event.preventDefault();
  }

  function follow(target: Element): void {
    const place = layout.places.get(idAt(target) ?? "");
    if (place && target.matches(":focus-visible")) camera.current?.reveal(place);
  }

  function takeOver(): void {
    handled.current = layout;
  }

  return (
    <div className="graph-area" onPointerDown={takeOver} onWheel={takeOver} onKeyDown={takeOver}>
      <div
        ref={frame}
        className="graph"
        role="group"
        aria-label="Graph"
        onKeyDown={press}
        onFocus={(event) => follow(event.target)}
        onClick={(event) => onSelect(idAt(event.target))}
        onDoubleClick={(event) => {
          const id = idAt(event.target);
          if (id) onOpen(id);
        }}
      >
        <div ref={layer} className="graph-layer">
          <Edges layout={layout} pipeline={pipeline} lit={lit} />
          {nodes.map((node) => (
            <GraphNode
              key={node.id}
              node={node}
              place={layout.places.get(node.id) ?? { x: 0, y: 0 }}
              selected={node.id === selected}
              dim={lit !== null && !lit.has(node.id)}
              tabStop={node.id === anchor}
            />
          ))}
        </div>
      </div>
      <div className="zoom card">
        <button
          className="quiet"
          aria-label="Zoom in"
          onClick={() => camera.current?.zoomBy(ZOOM_STEP)}
        >
          <Icon name="plus" />
        </button>
        <button
          className="quiet"
          aria-label="Zoom out"
          onClick={() => camera.current?.zoomBy(1 / ZOOM_STEP)}
        >
          <Icon name="minus" />
        </button>
        <button
          className="quiet"
          aria-label="Show everything"
          onClick={() => camera.current?.fit(layout)}
        >
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}

import { graphlib, layout } from "@dagrejs/dagre";

export const NODE_WIDTH = 200;
export const NODE_HEIGHT = 62;
const GAP = 44;
/** Of the area that separate pipelines are packed into. */
const ASPECT = 1.9;

export interface Point {
  x: number;
  y: number;
}

export interface Edge {
  from: string;
  to: string;
  points: Point[];
}

export interface Layout {
  /** Top left corners. */
  places: Map<string, Point>;
  edges: Edge[];
  width: number;
  height: number;
}

/** Each node's id, with those of its inputs. */
export type Shape = [string, string[]][];

function connectedParts(shape: Shape): Shape[] {
  const graph = new graphlib.Graph();
  for (const [id, inputs] of shape) {
    graph.setNode(id);
    inputs.forEach((input) => graph.setEdge(input, id));
  }
  return graphlib.alg.components(graph).map((ids) => {
    const members = new Set(ids);
    return shape.filter(([id]) => members.has(id));
  });
}

function layOutPart(shape: Shape): Layout {
  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 16, edgesep: 16, ranksep: 52 });
  for (const [id] of shape) graph.setNode(id, { width: NODE_WIDTH, height: NODE_HEIGHT });
  for (const [id, inputs] of shape) inputs.forEach((input) => graph.setEdge(input, id, {}));
  layout(graph);
  const centre = (id: string): Point => graph.node(id) as Point;
  const side = (id: string, sign: number): Point => ({
    x: centre(id).x + (sign * NODE_WIDTH) / 2,
    y: centre(id).y,
  });
  const edges = graph.edges().map(({ v, w }) => {
    // The library's points alternate between the gaps and the columns that an edge crosses.
    const inner = (graph.edge(v, w) as { points: Point[] }).points.slice(1, -1);
    const crossings = inner
      .filter((_, i) => i % 2 === 1)
      .flatMap(({ x, y }) => [-1, 1].map((sign) => ({ x: x + (sign * NODE_WIDTH) / 2, y })));
    return { from: v, to: w, points: [side(v, 1), ...crossings, side(w, -1)] };
  });
  const places = new Map(
    shape.map(([id]) => [id, { x: side(id, -1).x, y: centre(id).y - NODE_HEIGHT / 2 }]),
  );
  const { width, height } = graph.graph() as { width: number; height: number };
  return { places, edges, width, height };
}

/** Lays out each separate pipeline from left to right, and stacks them in columns. */
export function layOut(shape: Shape): Layout {
  const parts = connectedParts(shape).map(layOutPart);
  parts.sort((a, b) => b.width - a.width);
  const area = parts.reduce((sum, part) => sum + (part.width + GAP) * (part.height + GAP), 0);
  const tallest = Math.max(Math.sqrt(area / ASPECT) * 1.2, 12 * NODE_HEIGHT);
  const whole: Layout = { places: new Map(), edges: [], width: 0, height: 0 };
  let corner: Point = { x: 0, y: 0 };
  for (const part of parts) {
    if (corner.y > 0 && corner.y + part.height > tallest)
      corner = { x: whole.width + 2 * GAP, y: 0 };
    const move = ({ x, y }: Point): Point => ({ x: x + corner.x, y: y + corner.y });
    part.places.forEach((place, id) => whole.places.set(id, move(place)));
    whole.edges.push(...part.edges.map((edge) => ({ ...edge, points: edge.points.map(move) })));
    whole.width = Math.max(whole.width, corner.x + part.width);
    whole.height = Math.max(whole.height, corner.y + part.height);
    corner = { x: corner.x, y: corner.y + part.height + GAP };
  }
  return whole;
}

import type { Point } from "./layout";

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The node that an arrow key leads to: the nearest that way, with straight ahead preferred. */
export function neighbour(places: Map<string, Point>, from: string, key: string): string | null {
  const direction = DIRECTIONS[key];
  const start = places.get(from);
  if (!direction || !start) return null;
  let best = from;
  let least = Infinity;
  for (const [id, { x, y }] of places) {
    const ahead = (x - start.x) * direction.x + (y - start.y) * direction.y;
    const aside = Math.abs((x - start.x) * direction.y + (y - start.y) * direction.x);
    if (ahead > 1 && ahead + 3 * aside < least) [best, least] = [id, ahead + 3 * aside];
  }
  return best;
}

export interface Ending {
  state: string;
  refresh_end_time: number;
  data_timestamp: number;
  previous_data_timestamp: number | null;
}

export interface LagPoint {
  time: number;
  seconds: number;
}

/**
 * The saw-tooth of a table's lag from `start` to `now`, from its refreshes in order. `latest` is its
 * data timestamp now. The curve breaks where idle ticks, which are not logged, kept the table fresh.
 */
export function lagCurve(
  endings: Ending[],
  latest: number | null,
  start: number,
  now: number,
): LagPoint[][] {
  const pieces: LagPoint[][] = [];
  let reached = start;

  function stood(at: number | null, until: number): void {
    if (at === null || until < reached) return;
    const from = Math.min(Math.max(at, reached), until);
    if (pieces.length === 0 || from > reached) pieces.push([]);
    pieces
      .at(-1)
      ?.push(...[from, until].map((time) => ({ time, seconds: Math.max(time - at, 0) / 1000 })));
    reached = until;
  }

  for (const ending of endings) stood(ending.previous_data_timestamp, ending.refresh_end_time);
  stood(latest, now);
  return pieces;
}

const STEPS = [
  0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200,
];
const DAY = 86400;

/** A round number of seconds that divides `span` into at most `parts`. */
export function roundStep(span: number, parts: number): number {
  return STEPS.find((step) => step * parts >= span) ?? Math.ceil(span / parts / DAY) * DAY;
}

import { useId, useRef, type ReactNode } from "react";
import { dateTime, duration } from "../ui/format";
import { useSize } from "../ui/useSize";
import { roundStep, type LagPoint } from "./lagCurve";

const HEIGHT = 220;
const [LEFT, RIGHT, TOP, BOTTOM] = [64, 24, 14, 28];
const TICK_SPACING = 110;

interface Props {
  curve: LagPoint[][];
  failures: number[];
  target: number | null;
  start: number;
  end: number;
}

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step);
}

function timeTicks(start: number, end: number, width: number): [number, string][] {
  const step = roundStep((end - start) / 1000, Math.max(width / TICK_SPACING, 2));
  const shift = new Date(end).getTimezoneOffset() * 60_000;
  const [from, to] = step >= 86400 ? [5, 10] : step >= 60 ? [11, 16] : [11, 19];
  return multiples(step * 1000, start - shift, end - shift).map((local) => [
    local + shift,
    dateTime(local + shift).slice(from, to),
  ]);
}

export function LagChart({ curve, failures, target, start, end }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const aboveTarget = useId();
  const width = Math.max(useSize(frame).width, 300);
  const peak = curve.flat().reduce((most, { seconds }) => Math.max(most, seconds), 0);
  const highest = Math.max(peak, target ?? 0, 0.1) * 1.1;
  const x = (time: number): number =>
    LEFT + ((time - start) / (end - start)) * (width - LEFT - RIGHT);
  const y = (seconds: number): number => TOP + (1 - seconds / highest) * (HEIGHT - TOP - BOTTOM);
  const through = (piece: LagPoint[]): string =>
    piece.map(({ time, seconds }) => `${x(time).toFixed(1)} ${y(seconds).toFixed(1)}`).join("L");
  const line = curve.map((piece) => `M${through(piece)}`).join("");
  const area = curve
    .map((piece) => `M${x(piece[0]?.time ?? 0)} ${y(0)}L${through(piece)}V${y(0)}z`)
    .join("");
  const summary = `The lag peaked at ${duration(peak)}${target ? ` against ${duration(target)}` : ""}`;
  return (
    <div ref={frame} className="chart">
      <svg width={width} height={HEIGHT} role="img" aria-label={summary}>
        {multiples(roundStep(highest, 5), 0, highest).map((seconds) => (
          <g key={seconds}>
            <path className="rule" d={`M${LEFT} ${y(seconds)}H${width - RIGHT}`} />
            <text x={LEFT - 10} y={y(seconds) + 4} textAnchor="end">
              {duration(seconds)}
            </text>
          </g>
        ))}
        {timeTicks(start, end, width).map(([time, label]) => (
          <text key={time} x={x(time)} y={HEIGHT - 8} textAnchor="middle">
            {label}
          </text>
        ))}
        <path className="area" d={area} />
        <path className="line" d={line} />
        {target && (
          <>
            <clipPath id={aboveTarget}>
              <rect width={width} height={y(target)} />
            </clipPath>
            <g className="over" clipPath={`url(#${aboveTarget})`}>
              <path className="area" d={area} />
              <path className="line" d={line} />
            </g>
            <path className="target" d={`M${LEFT} ${y(target)}H${width - RIGHT}`} />
          </>
        )}
        <path className="failures" d={failures.map((time) => `M${x(time)} ${y(0)}h0`).join("")} />
      </svg>
    </div>
  );
}

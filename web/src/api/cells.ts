/** A value as the protocol carries it. */
export type Cell = string | null;

export interface Column {
  name: string;
  type: string;
  precision: number | null;
  scale: number | null;
}

const ZONE_BIAS = 1440;
const SECONDS_IN_DAY = 86400;

export function isNumeric({ type }: Column): boolean {
  return type === "fixed" || type === "real";
}

export function isTemporal({ type }: Column): boolean {
  return type === "date" || type.startsWith("time");
}

export function typeName({ type, precision, scale }: Column): string {
  if (type === "fixed") return `NUMBER(${precision},${scale})`;
  return { real: "FLOAT", text: "VARCHAR" }[type] ?? type.toUpperCase();
}

/** Whole seconds, rounded down, and the digits of the rest. */
function splitSeconds(text: string): [number, string] {
  const [whole = "", digits = ""] = text.split(".");
  if (!whole.startsWith("-") || Number(digits) === 0) return [Number(whole), digits];
  const rest = 10 ** digits.length - Number(digits);
  return [Number(whole) - 1, String(rest).padStart(digits.length, "0")];
}

function clockText(seconds: number, digits: string): string {
  const fraction = digits.replace(/(000)+$/, "");
  const text = new Date(seconds * 1000).toISOString().slice(0, -5).replace("T", " ");
  return fraction ? `${text}.${fraction}` : text;
}

const zoneFormats = new Map<string, Intl.DateTimeFormat>();

function offsetMinutes(seconds: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  const format =
    zoneFormats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  zoneFormats.set(timeZone, format);
  const [, sign, hours, minutes] = /GMT([+-])(\d+):(\d+)/.exec(format.format(seconds * 1000)) ?? [];
  return sign ? (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) : 0;
}

function offsetText(minutes: number): string {
  const size = Math.abs(minutes);
  const digits = String(Math.floor(size / 60) * 100 + (size % 60)).padStart(4, "0");
  return (minutes < 0 ? "-" : "+") + digits;
}

/** A value as people read it. Numbers keep every digit. */
export function cellText(cell: string, column: Column, timeZone: string): string {
  if (column.type === "boolean") return cell === "1" ? "TRUE" : "FALSE";
  if (!isTemporal(column)) return cell;
  if (column.type === "date") return clockText(Number(cell) * SECONDS_IN_DAY, "").slice(0, -9);
  const [instant = "", zone] = cell.split(" ");
  const [seconds, digits] = splitSeconds(instant);
  if (column.type === "time") return clockText(seconds, digits).slice(11);
  if (column.type === "timestamp_ntz") return clockText(seconds, digits);
  const offset = zone ? Number(zone) - ZONE_BIAS : offsetMinutes(seconds, timeZone);
  return `${clockText(seconds + offset * 60, digits)} ${offsetText(offset)}`;
}

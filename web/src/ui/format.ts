const UNITS: [string, number][] = [
  ["d", 86400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
];

/** In its two largest units: "340 ms", "4.2s", "3m 20s". */
export function duration(seconds: number): string {
  if (seconds === 0) return "0s";
  if (seconds < 0.9995) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 10) return `${Number(seconds.toFixed(1))}s`;
  let rest = Math.round(seconds);
  return UNITS.filter(([, size]) => size <= rest)
    .slice(0, 2)
    .flatMap(([unit, size]) => {
      const amount = Math.floor(rest / size);
      rest -= amount * size;
      return amount > 0 ? [amount + unit] : [];
    })
    .join(" ");
}

export function count(number: number): string {
  return number.toLocaleString("en-US");
}

export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** In the browser's time zone: "2026-01-31 10:00:00". */
export function dateTime(milliseconds: number): string {
  const local = milliseconds - new Date(milliseconds).getTimezoneOffset() * 60_000;
  return new Date(local).toISOString().slice(0, 19).replace("T", " ");
}

/** "UPSTREAM_FAILED" as "Upstream failed". */
export function words(code: string): string {
  return sentence(code.toLowerCase().replaceAll("_", " "));
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

import { diffLines } from "diff";
import type { Detail } from "./commands";

export interface ChangeLine {
  sign: "+" | "-" | "~" | " ";
  depth: number;
  text: string;
}

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null || typeof value !== "object" || Array.isArray(value))
    return JSON.stringify(value);
  return Object.entries(value)
    .filter(([key]) => key !== "desc")
    .map(([, part]) => textOf(part))
    .join(" ");
}

function attributeLines(
  { kind, attribute_name: name, value, prev_value }: Detail,
  depth: number,
): ChangeLine[] {
  const before = kind === "set" ? "" : textOf(prev_value);
  const after = kind === "unset" ? "" : textOf(value);
  const sign = kind === "set" ? "+" : kind === "unset" ? "-" : "~";
  if (!(before + after).includes("\n"))
    return [
      { sign, depth, text: `${name}: ${sign === "~" ? `${before} → ${after}` : before + after}` },
    ];
  const lines = diffLines(before && `${before}\n`, after && `${after}\n`).flatMap((part) =>
    part.value
      .slice(0, -1)
      .split("\n")
      .map((text): ChangeLine => ({
        sign: part.added ? "+" : part.removed ? "-" : " ",
        depth: depth + 1,
        text,
      })),
  );
  return [{ sign, depth, text: `${name}:` }, ...lines];
}

function itemLines(item: Detail, noun: string, depth: number): ChangeLine[] {
  const sign = item.kind === "added" ? "+" : item.kind === "removed" ? "-" : "~";
  const text = `${noun} ${textOf(item.item_id)}`;
  const inner = changeLines(item.changes ?? [], depth + 1);
  if (sign === "+" && inner.every((line) => line.depth === depth + 1))
    return [{ sign, depth, text: [text, ...inner.map((line) => line.text)].join(", ") }];
  return [{ sign, depth, text }, ...inner];
}

/** What changes in one object, as the lines of a diff. */
export function changeLines(details: Detail[], depth = 0): ChangeLine[] {
  return details.flatMap((detail) => {
    if (detail.kind !== "collection") return attributeLines(detail, depth);
    const noun = (detail.collection_name ?? "").replace(/s$/, "").replaceAll("_", " ");
    return (detail.changes ?? []).flatMap((item) => itemLines(item, noun, depth));
  });
}

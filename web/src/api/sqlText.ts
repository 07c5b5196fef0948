/** The parts of an object's name, exactly as they are stored. */
export type Name = readonly string[];

export function literal(text: string): string {
  return `'${text.replaceAll("\\", "\\\\").replaceAll("'", "''")}'`;
}

/** The only way by which a name gets into a statement. */
export function quoted(name: Name): string {
  return name.map((part) => `"${part.replaceAll('"', '""')}"`).join(".");
}

/** For people and URLs: with quotes only around the parts that would not survive without. */
export function written(name: Name): string {
  return name.map((part) => (/^[A-Z_][A-Z0-9_$]*$/.test(part) ? part : quoted([part]))).join(".");
}

const PART = /"((?:[^"]|"")+)"|[A-Za-z_][\w$]*/g;
const WHOLE = new RegExp(`^(?:${PART.source})(?:\\.(?:${PART.source})){0,2}$`);

/** Null unless the whole text is a name of up to three parts. */
export function parseName(text: string): Name | null {
  if (!WHOLE.test(text)) return null;
  return [...text.matchAll(PART)].map(
    ([plain, inQuotes]) => inQuotes?.replaceAll('""', '"') ?? plain.toUpperCase(),
  );
}

import { send } from "./http";
import { select } from "./records";
import { literal, quoted, type Name } from "./sqlText";
import { execute } from "./statements";

/** A named stage, or the user's own. */
export type Stage = Name | "~";

function locationOf(stage: Stage, path: string): string {
  return literal(`@${stage === "~" ? stage : quoted(stage)}/${path}`);
}

function patternClause(pattern?: string): string {
  return pattern ? ` PATTERN = ${literal(pattern)}` : "";
}

function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Paths within the stage. */
export async function listFiles(stage: Stage, prefix: string, pattern?: string): Promise<string[]> {
  const sql = `LIST ${locationOf(stage, prefix)}${patternClause(pattern)}`;
  const stageLength = stage === "~" ? 0 : `${stage.at(-1)}/`.length;
  return (await select<{ name: string }>(sql)).map(({ name }) => name.slice(stageLength));
}

async function textOf(url: string, path: string): Promise<string> {
  let response = await send(url);
  if (path.endsWith(".gz"))
    response = new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await response.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not valid ${encoding.toUpperCase()}.`);
  }
}

/** The texts of the files under a prefix, by their paths within the stage. */
export async function readFiles(
  stage: Stage,
  prefix: string,
  pattern?: string,
): Promise<Map<string, string>> {
  const paths = await listFiles(stage, prefix, pattern);
  if (paths.length === 0) return new Map();
  // GET names its files without their folders, but in the order of LIST.
  const offer = await execute<{ src_locations: string[]; presignedUrls: string[] }>(
    `GET ${locationOf(stage, prefix)} 'file:///console'${patternClause(pattern)}`,
  );
  if (offer.src_locations.join("/") !== paths.map(fileNameOf).join("/"))
    throw new Error("The stage's files changed while they were being read.");
  const read = async (path: string, i: number): Promise<[string, string]> => [
    path,
    await textOf(offer.presignedUrls[i] ?? "", path),
  ];
  return new Map(await Promise.all(paths.map(read)));
}

export async function writeFile(stage: Stage, path: string, text: string): Promise<void> {
  const name = fileNameOf(path);
  const folder = locationOf(stage, path.slice(0, -name.length));
  const offer = await execute<{ stageInfo: { presignedUrl: string } }>(
    `PUT ${literal(`file:///${name}`)} ${folder} AUTO_COMPRESS = FALSE OVERWRITE = TRUE`,
  );
  let body = new Blob([text]);
  if (name.endsWith(".gz"))
    body = await new Response(body.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  await send(offer.stageInfo.presignedUrl, { method: "PUT", body });
}

export async function removeFile(stage: Stage, path: string): Promise<void> {
  // A location is a prefix, which other files may share.
  const exactly = `(.*/)?${path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`;
  await execute(`REMOVE ${locationOf(stage, path)}${patternClause(exactly)}`);
}

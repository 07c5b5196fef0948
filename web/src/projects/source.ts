import { dataOf } from "../api/http";
import { callInSession } from "../api/login";
import { select } from "../api/records";
import { parseName, written, type Name } from "../api/sqlText";
import { listFiles, readFiles, removeFile, writeFile } from "../api/stageFiles";
import type { Params } from "../shell/location";

/** `folder` is empty or ends in a slash. */
export interface StageSource {
  stage: Name;
  folder: string;
}
export type Source = StageSource | { git: string };

/** A project's files at one moment. */
export interface Snapshot {
  /** By path within the project. */
  files: Record<string, string>;
  /** Those that the stage holds with ".gz" after their path. */
  compressed: string[];
  commit: string;
}

export interface Target {
  name: string;
  project_name: string;
  project_owner: string;
  templating_config: string;
}

export interface Manifest {
  targets: Target[];
  default_target: string;
}

export const MANIFEST = "manifest.yml";
const MANIFESTS = String.raw`(.*/)?manifest\.yml(\.gz)?`;
const PROJECT_FILES = String.raw`(.*/)?(manifest\.yml|sources/(definitions|macros)/.*\.[sS][qQ][lL])(\.gz)?`;

export function isProjectFile(path: string): boolean {
  return (
    path === MANIFEST ||
    (/^sources\/(definitions|macros)\/.*\.sql$/i.test(path) && !path.includes("/."))
  );
}

export function labelOf(source: Source): string {
  return "git" in source
    ? source.git
    : `@${written(source.stage)}/${source.folder}`.replace(/\/$/, "");
}

export function paramsOf(source: Source): Params {
  return "git" in source ? source : { stage: written(source.stage), folder: source.folder };
}

export function sourceIn({ git, stage, folder }: Params): Source | null {
  if (git) return { git };
  const name = parseName(stage ?? "");
  return name && { stage: name, folder: folder ? folder.replace(/\/?$/, "/") : "" };
}

async function ask<T>(route: string, body: object = {}): Promise<T> {
  return dataOf(await callInSession<T>("pages", `/console/api/${route}`, { body }));
}

/** Each folder with a manifest in the stages that the role may read, and the allowed repositories. */
export async function findSources(): Promise<Source[]> {
  type Listed = Record<"database_name" | "schema_name" | "name" | "url", string>;
  const stages = (await select<Listed>("SHOW STAGES IN ACCOUNT")).filter(({ url }) => !url);
  const staged = await Promise.all(
    stages.map(async (row) => {
      const stage = [row.database_name, row.schema_name, row.name];
      const manifests = await listFiles(stage, "", MANIFESTS).catch(() => []);
      return manifests.map((path) => ({ stage, folder: path.slice(0, path.lastIndexOf("/") + 1) }));
    }),
  );
  return [...staged.flat(), ...(await ask<string[]>("git-sources")).map((git) => ({ git }))];
}

export async function readSnapshot(source: Source): Promise<Snapshot> {
  if ("git" in source)
    return { ...(await ask<Snapshot>("git-files", { source: source.git })), compressed: [] };
  const snapshot: Snapshot = { files: {}, compressed: [], commit: "" };
  for (const [stored, text] of await readFiles(source.stage, source.folder, PROJECT_FILES)) {
    const path = stored.slice(source.folder.length).replace(/\.gz$/, "");
    if (!isProjectFile(path)) continue;
    if (path in snapshot.files)
      throw new Error(`The stage has ${path} and also ${path}.gz; remove one.`);
    snapshot.files[path] = text;
    if (stored.endsWith(".gz")) snapshot.compressed.push(path);
  }
  return snapshot;
}

/** A text of null removes the file. */
export function storeFile(
  source: StageSource,
  snapshot: Snapshot,
  path: string,
  text: string | null,
): Promise<void> {
  const stored = source.folder + path + (snapshot.compressed.includes(path) ? ".gz" : "");
  return text === null ? removeFile(source.stage, stored) : writeFile(source.stage, stored, text);
}

export function parseManifest(text: string): Promise<Manifest> {
  return ask("manifest", { text });
}

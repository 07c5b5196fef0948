import { listFiles, readFiles, removeFile, writeFile } from "../api/stageFiles";

// Worksheets are files in the user's own stage, so they follow the user to any browser.
const FOLDER = "worksheets/";
const EXTENSION = ".sql";

function pathOf(name: string): string {
  const escape = (character: string): string =>
    `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return FOLDER + name.replace(/[%./\\*?:]/g, escape) + EXTENSION;
}

function nameOf(path: string): string {
  const escaped = path.slice(FOLDER.length, -EXTENSION.length);
  return escaped.replace(/%[0-9A-F]{2}/g, (code) =>
    String.fromCharCode(parseInt(code.slice(1), 16)),
  );
}

export async function listWorksheets(): Promise<string[]> {
  const paths = await listFiles("~", FOLDER);
  const names = paths.filter((path) => pathOf(nameOf(path)) === path).map(nameOf);
  return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

/** Empty if it has never been saved. */
export async function readWorksheet(name: string): Promise<string> {
  return (await readFiles("~", pathOf(name))).get(pathOf(name)) ?? "";
}

export function writeWorksheet(name: string, text: string): Promise<void> {
  return writeFile("~", pathOf(name), text);
}

export function removeWorksheet(name: string): Promise<void> {
  return removeFile("~", pathOf(name));
}

export function unusedName(names: string[]): string {
  let number = 1;
  while (names.includes(`Worksheet ${number}`)) number++;
  return `Worksheet ${number}`;
}

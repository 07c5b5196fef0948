import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

const PACKAGE_FOLDER = /\/.*node_modules\/(@[^/]+\/)?[^/]+/;

function noticeOf(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, and has no licence file`);
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return `==== ${name} ${version} ====\n\n${texts.join("\n\n")}\n`;
}

/** Writes licenses.txt, with the licence of each package that the build has read. */
export function licenses(): Plugin {
  return {
    name: "licenses",
    generateBundle() {
      const folders = [...this.getModuleIds()].flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []);
      const source = [...new Set(folders)].sort().map(noticeOf).join("\n");
      this.emitFile({ type: "asset", fileName: "licenses.txt", source });
    },
  };
}

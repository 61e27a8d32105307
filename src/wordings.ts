import { readdirSync, readFileSync } from "node:fs";
import type { Wordings } from "./domain/wordings.ts";
import { packagePath } from "./paths.ts";

const folder = packagePath("assets", "wordings");

export function wordingLanguages(): string[] {
  return readdirSync(folder)
    .map((name) => name.replace(".json", ""))
    .sort();
}

export function loadWordings(language: string): Wordings {
  return JSON.parse(readFileSync(packagePath("assets", "wordings", `${language}.json`), "utf8"));
}

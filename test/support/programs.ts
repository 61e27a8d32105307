import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The full path of a program on PATH, for tests that are skipped without it. */
export function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

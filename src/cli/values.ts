// Readers of the values that several commands take.
import { readFile, stat } from "node:fs/promises";
import { InvalidArgumentError } from "commander";
import { Failure } from "../domain/failure.ts";
import { refuseOversize } from "../tables/text.ts";

export function valueThat<Value>(isValid: (text: string) => boolean, wanted: string, convert: (text: string) => Value) {
  return (text: string) => {
    if (!isValid(text)) throw new InvalidArgumentError(`Give ${wanted}.`);
    return convert(text);
  };
}

export const idNumber = (wanted: string) => valueThat((text) => /^\d{1,15}$/.test(text), wanted, Number);

export const letterCode = (length: number, example: string) =>
  valueThat(
    (text) => text.length === length && /^[a-z]+$/i.test(text),
    `a code such as ${example}`,
    (text) => text.toUpperCase(),
  );

/** One of `names`, in any case. */
export function nameAmong<Name extends string>(names: readonly Name[], given: string): Name {
  const name = names.find((known) => known.toLowerCase() === given.trim().toLowerCase());
  if (!name) throw new InvalidArgumentError(`"${given}" is none of ${names.join(", ")}.`);
  return name;
}

export async function readTableFile(path: string): Promise<Buffer> {
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) throw new Failure("missing", "There is no such file.");
  if (info.size === 0) throw new Failure("empty", "The file is empty.");
  refuseOversize(info.size);
  return readFile(path);
}

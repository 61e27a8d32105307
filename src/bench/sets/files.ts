// A data set's files, with the file named when one cannot be read.
import { readFileSync } from "node:fs";
import { Failure } from "../../domain/failure.ts";

function readAs<Content>(path: string, convert: (text: string) => Content): Content {
  try {
    return convert(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Failure("noDataSet", `${path} cannot be read. ${(error as Error).message}`);
  }
}

const rowsIn = (text: string) => text.split(/\r?\n/).filter((row) => row.trim() !== "");

export const readRows = (path: string) => readAs(path, rowsIn);
export const readJson = (path: string) => readAs(path, JSON.parse);
export const readJsonRows = <Row>(path: string): Row[] =>
  readAs(path, (text) => rowsIn(text).map((row) => JSON.parse(row)));

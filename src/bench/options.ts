import { type Command, InvalidArgumentError, Option } from "commander";
import { ENGINE_NAMES } from "../reader/types.ts";

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above zero.");
  return Number(text);
}

export const engineOption = (about = "this engine alone") => new Option("--ocr <engine>", about).choices(ENGINE_NAMES);

export function addRunOptions(command: Command): Command {
  return command
    .option("--first <n>", "only this many pages", wholeNumber)
    .option("--predictions <file>", "JSONL to write and resume from, or another system's to score");
}

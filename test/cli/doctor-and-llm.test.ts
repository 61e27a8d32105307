import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { scratchFolder, setVariable } from "../support/scratch.ts";

const GGUF = process.env.COUNTERFOIL_TEST_GGUF;
const RECEIPT = packagePath("assets", "samples", "receipt.jpg");

function counterfoil(...args: string[]) {
  const command = [packagePath("bin", "counterfoil.js"), ...args, "--format", "jsonl"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  return { status, stderr, records: stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : [])) };
}

beforeEach(() => {
  for (const name of ["HOME", "XDG_DATA_HOME", "COUNTERFOIL_MODELS"]) setVariable(name, scratchFolder());
});

it("doctor reports each subject, and finds fault with a mistyped library without creating it", () => {
  const folder = join(scratchFolder(), "mistyped");
  const { status, records } = counterfoil("doctor", "--library", folder);
  const states = Object.fromEntries(records.map(({ subject, state }) => [subject, state]));
  expect(states).toMatchObject({ system: "ok", reader: "ok", models: "absent", scanners: "absent", library: "fault" });
  expect([status, existsSync(folder)]).toEqual([1, false]);
});

describe("read with a language model", () => {
  it("goes on without a second opinion that cannot be loaded, and exits with 1", () => {
    const { status, stderr, records } = counterfoil("read", RECEIPT, "--llm", RECEIPT);
    expect(stderr).toContain("is not a GGUF file. Reading goes on without it.");
    expect([status, records[0].fields.total.source]).toEqual([1, undefined]);
  });

  it("reads nothing if its only extractor is missing, and says how to get it", () => {
    const { status, stderr, records } = counterfoil("read", RECEIPT, "--extractor", "llm", "--llm", "qwen3.5-2b");
    expect([status, records]).toEqual([1, []]);
    expect(stderr).toContain("counterfoil models install qwen3.5-2b");
  });

  it.skipIf(!GGUF)("as the only extractor, gives only doubtful values that have a box", () => {
    const { status, records } = counterfoil("read", RECEIPT, "--extractor", "llm", "--llm", GGUF!);
    expect([status, records[0].status]).toEqual([0, "review"]);
    expect(records[0].fields).toHaveProperty("total");
    for (const field of Object.values<any>(records[0].fields)) {
      expect(field).toMatchObject({
        source: "llm",
        state: "doubtful",
        boxes: expect.arrayContaining([expect.anything()]),
      });
    }
  });
});

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { hasNamespaces } from "../support/namespace.ts";
import { findProgram } from "../support/programs.ts";

it.skipIf(!findProgram("strace") || !hasNamespaces())(
  "a whole job tries no connection and looks up no name",
  async () => {
    const { stdout } = await promisify(execFile)(packagePath("scripts", "check-offline.sh"));
    expect(stdout).toContain("No connection and no name look-up");
  },
  600_000,
);

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Pool } from "../../src/reader/workers/pool.ts";

const script = join(mkdtempSync(join(tmpdir(), "pool-")), "worker.mjs");
writeFileSync(
  script,
  `process.on("message", ({ input }) => {
    if (input === "die") process.kill(process.pid, "SIGKILL");
    while (input === "hang");
    process.send({ output: input });
  });`,
);

test("a worker that dies or hangs costs only its own task", async () => {
  const pool = new Pool({ script, size: 1, timeoutMs: 4000 });
  const tasks = ["a", "die", "b", "hang", "c"].map((input) =>
    pool.run("split", input, { priority: 0 }).catch(({ code }) => code),
  );
  expect(await Promise.all(tasks)).toEqual(["a", "workerDied", "b", "timedOut", "c"]);
  await pool.close();
});

// A test skips where its program or model is missing. In CI that means that an install step is missing.
import { readFileSync } from "node:fs";

const { testResults } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const tests = testResults.flatMap(({ assertionResults }) => assertionResults);
const count = (wanted) => tests.filter(({ status }) => status === wanted).length;
const skipped = tests.filter(({ status }) => status !== "passed" && status !== "failed");

for (const { fullName } of skipped) console.error(`Skipped: ${fullName}`);
console.log(`${count("passed")} passed, ${count("failed")} failed, ${skipped.length} skipped`);
process.exitCode = tests.length > 0 && count("passed") === tests.length ? 0 : 1;

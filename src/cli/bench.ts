import { type Command, Option } from "commander";
import type { Bench, Figure, Figures } from "../bench/bench.ts";

const BENCHES: Record<string, () => Promise<Bench>> = {
  detection: () => import("../bench/detection.ts"),
  ocr: () => import("../bench/ocr.ts"),
  distortion: () => import("../bench/distortion.ts"),
  extraction: () => import("../bench/extraction.ts"),
  pairs: () => import("../bench/pairs.ts"),
  llm: () => import("../bench/llm.ts"),
  structure: () => import("../bench/structure.ts"),
  synth: () => import("../bench/synth.ts"),
  speed: () => import("../bench/speed.ts"),
  library: () => import("../bench/library.ts"),
  books: () => import("../bench/books.ts"),
  learning: () => import("../bench/learning.ts"),
  backup: () => import("../bench/backup.ts"),
  memory: () => import("../bench/memory.ts"),
};

export async function register(program: Command): Promise<void> {
  const parent = program
    .command("bench")
    .description("Measure accuracy on public data, and speed on this computer.")
    .addHelpText("after", "\nExample:\n  counterfoil bench ocr SROIE/val --format json");
  const named = Object.entries(BENCHES).filter(([name]) => name === process.argv[3]);
  for (const [name, load] of named.length > 0 ? named : Object.entries(BENCHES)) {
    const bench = await load();
    const command = parent
      .command(name)
      .addOption(
        new Option("--format <format>", "how to print the figures").choices(["table", "json"]).default("table"),
      );
    bench.describe(command);
    command.action(async (...input) => {
      const figures = await bench.run(...(input as never[]));
      console.log(command.opts().format === "json" ? asJson(figures) : asTable(figures));
    });
  }
}

const rounded = (value: number) => Number(value.toFixed(4));
const plainValue = (figure: Figure) => (typeof figure === "object" ? figure.value : figure);

function asJson(figures: Figures): string {
  const entries = Object.entries(figures);
  const intervals = entries.flatMap(([name, figure]) =>
    typeof figure === "object" ? [[name, [figure.low, figure.high]]] : [],
  );
  const object = Object.fromEntries(entries.map(([name, figure]) => [name, plainValue(figure)]));
  const whole = intervals.length > 0 ? { ...object, intervals: Object.fromEntries(intervals) } : object;
  return JSON.stringify(whole, (_, value) => (typeof value === "number" ? rounded(value) : value));
}

function asTable(figures: Figures): string {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  const rows = Object.entries(figures).map(([name, figure]) => {
    const value = plainValue(figure);
    const interval = typeof figure === "object" ? `(95%: ${rounded(figure.low)} to ${rounded(figure.high)})` : "";
    return `${name.padEnd(width)}  ${String(typeof value === "number" ? rounded(value) : value).padEnd(8)}  ${interval}`.trimEnd();
  });
  return rows.join("\n");
}

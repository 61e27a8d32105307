import type { Command } from "commander";

/** A measurement, with its 95% bootstrap interval where it is a statistic of a sample. */
export type Figure = number | string | { value: number; low: number; high: number };
export type Figures = Record<string, Figure>;

/** What each module named in `cli/bench.ts` exports. */
export interface Bench {
  /** Adds the description, the arguments, the options and an example. `--format` is already there. */
  describe(command: Command): void;
  /** Called as a Commander action is: the arguments, then the options. */
  run(...input: never[]): Promise<Figures>;
}

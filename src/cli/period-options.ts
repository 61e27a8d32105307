import { type Command, InvalidArgumentError, Option } from "commander";
import { today } from "../domain/dates.ts";
import type { Period } from "../domain/exports.ts";
import { parsePeriod } from "../domain/periods.ts";

export interface PeriodFlags extends Period {
  period?: Period;
}

function span(text: string) {
  const period = parsePeriod(text, today());
  if (!period)
    throw new InvalidArgumentError("Write it as 2026-03-04, 2026-03, 2026-Q1, 2026, last-month or last-quarter.");
  return period;
}

export function addPeriodOptions(command: Command): Command {
  const whole = new Option(
    "--period <period>",
    "2026-03, 2026-Q1, 2026, or this- or last- with month, quarter or year",
  );
  return command
    .option("--from <date>", "the first day", (text) => span(text).from)
    .option("--to <date>", "the last day", (text) => span(text).to)
    .addOption(whole.argParser(span).conflicts(["from", "to"]));
}

export function periodOf({ from, to, period }: PeriodFlags, command: Command): Period {
  if (from && to && from > to) command.error(`error: --to ${to} is before --from ${from}`);
  return period ?? { from, to };
}

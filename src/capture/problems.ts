// What can go wrong at a scanner, in the same words whichever driver met it.
import { Failure } from "../domain/failure.ts";

const PROBLEMS = {
  scannerJammed: "Paper is jammed in the scanner's feeder.",
  scannerEmpty: "The scanner's feeder is empty.",
  scannerOpen: "The scanner's cover is open.",
  scannerBusy: "The scanner is busy. Try again in a moment.",
  scannerUnreachable: "The scanner does not answer. Check that it is switched on and connected.",
  scannerLacksSource: "The scanner cannot take paper that way.",
  scannerFailed: "The scanner reported a fault.",
};
export type ScannerProblem = keyof typeof PROBLEMS;

export function scannerProblem(code: ScannerProblem, detail?: string): Failure {
  return new Failure(code, detail ? `${PROBLEMS[code]} (${detail})` : PROBLEMS[code]);
}

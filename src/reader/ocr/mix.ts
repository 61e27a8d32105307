// The built-in engine with PP-OCR behind it: PP-OCR rereads doubtful lines, and looks again at pages that read badly.
import type { Raster } from "../../domain/image.ts";
import type { Line } from "../../domain/sheet.ts";
import { isInstalled } from "../../models/installed.ts";
import { openPpOcr, openPpRecogniser } from "./engines/pp-ocr.ts";
import type { Reviser } from "./ocr.ts";
import { matchReadings, meritOf, surenessOf } from "./page/merit.ts";
import { readAlong } from "./page/upright.ts";
import { readAgain } from "./second-reading.ts";

/** PP-OCR is as sure when it is wrong as when it is right, so it settles our doubts but cannot outvote a sure reading. */
const SECOND_READER = { doubt: 0.9, weight: 0.45 };
/** A page that we read less surely than this has print that our detector may have missed too. */
const POOR_PAGE = 0.9;
/** A line that only PP-OCR found must be read this surely. */
const SURE_FIND = 0.9;

const isKorean = (lines: Line[]) => lines.filter(({ text }) => /\p{Script=Hangul}{2}/u.test(text)).length >= 2;

/** Where the two detectors disagree on what is one line, the reading with more sure characters stands. */
function betterOf([ours, theirs]: [Line[], Line[]]): Line[] {
  if (ours.length === 0) return surenessOf(theirs) >= SURE_FIND ? theirs : [];
  return meritOf(theirs) > meritOf(ours) + 1 && surenessOf(theirs) > surenessOf(ours) ? theirs : ours;
}

export async function openMix(own: Reviser, threads: number): Promise<Reviser> {
  const general = isInstalled("pp-ocr") ? await openPpOcr(threads) : undefined;
  const korean = isInstalled("pp-ocr-korean") ? await openPpRecogniser("pp-ocr-korean", threads) : undefined;

  function reviseLines(image: Raster, lines: Line[]): Promise<Line[]> {
    // The general recogniser has no Hangul, and would put sure Chinese in its place.
    const recogniser = isKorean(lines) ? korean : general;
    return recogniser ? readAgain(image, lines, { ...SECOND_READER, recogniser }) : own.reviseLines(image, lines);
  }

  return {
    reviseLines,
    async reviseArea(job, area, first) {
      const lines = await reviseLines(job.image, first.lines);
      if (!general || isKorean(lines) || surenessOf(first.lines) >= POOR_PAGE) return lines;
      const other = await readAlong({ ...job, engine: general }, area, first.view.angle);
      return matchReadings(lines, other.lines).flatMap(betterOf);
    },
    async close() {
      await general?.close();
      await korean?.close();
    },
  };
}

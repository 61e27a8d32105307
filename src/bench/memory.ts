import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import type { Figures } from "./bench.ts";
import { invoicePdf } from "./library/invoices.ts";
import { inScratchFolder } from "./library/scratch.ts";
import { serve } from "./library/served.ts";
import { wholeNumber } from "./options.ts";
import { residentMegabytes } from "./speed.ts";

const STAGES = 4;

export function describe(command: Command): void {
  command
    .description("Resident megabytes of the core and its workers after each quarter of a long import. Not on Windows.")
    .argument("[picture]", "a JPEG to import again and again (default: generated PDF invoices, which need no OCR)")
    .option("--files <n>", "how many to import", wholeNumber, 2000)
    .addHelpText("after", "\nExample:\n  counterfoil bench memory receipt.jpg --files 400");
}

export async function run(picture: string | undefined, { files }: { files: number }): Promise<Figures> {
  const jpeg = picture && (await readFile(picture));
  const fileOf = (serial: number) => (jpeg ? Buffer.concat([jpeg, Buffer.from(String(serial))]) : invoicePdf(serial));
  return inScratchFolder(async (folder) => {
    const served = await serve(folder);
    const figures: Figures = {};
    try {
      for (let serial = 1; serial <= files; serial++) {
        await served.json(`/api/files?name=${serial}`, await fileOf(serial));
        if (serial % Math.ceil(files / STAGES) > 0 && serial < files) continue;
        await served.drained();
        figures[`after${serial}MB`] = Math.round(await residentMegabytes(served.pid));
      }
      return { documents: (await served.json<number[]>("/api/documents/ids", {})).length, ...figures };
    } finally {
      await served.stop();
    }
  });
}

import { z } from "zod";
import type { FailureData } from "../domain/failure.ts";

export const paperSourceSchema = z.enum(["glass", "feeder", "duplex"]);
export type PaperSource = z.infer<typeof paperSourceSchema>;

export const scannerSchema = z.object({
  driver: z.enum(["escl", "sane", "wia", "twain", "apple"]),
  /** A base URL for eSCL; otherwise the name by which the driver knows the device. */
  address: z.string().min(1).max(500),
  name: z.string().min(1).max(500),
});
export type Scanner = z.infer<typeof scannerSchema>;

export const scanRequestSchema = z.object({
  scanner: scannerSchema,
  source: paperSourceSchema,
  /** The scanner's nearest resolution is used. */
  dpi: z.number().int().min(75).max(1200).default(300),
  colour: z.enum(["grey", "colour"]).default("grey"),
});
export type ScanRequest = z.infer<typeof scanRequestSchema>;

/** One way of talking to scanners. A page is the bytes of a JPEG, PNG or PDF file. */
export interface ScanDriver {
  sources(scanner: Scanner): Promise<PaperSource[]>;
  pages(request: ScanRequest, signal: AbortSignal): AsyncIterable<Uint8Array>;
}

export interface ScanProgress {
  isRunning: boolean;
  /** Pages received so far. They are kept however the scan ends. */
  pages: number;
  problem: FailureData | null;
}

export interface WatchedFolder {
  id: number;
  path: string;
  /** Files seen but not taken yet, because they are still being written or could not be opened. */
  waiting: { name: string; problem: FailureData | null }[];
  /** Why the folder itself cannot be read just now, such as a share that is offline. */
  problem: FailureData | null;
}

/** Hands a file to the library. Resolves once the original is safely stored. */
export type AddFile = (name: string, bytes: Uint8Array) => Promise<void>;

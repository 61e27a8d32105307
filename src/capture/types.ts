import { z } from "zod";
import type { FailureData } from "../domain/failure.ts";

export const PAPER_SOURCES = ["glass", "feeder", "duplex"] as const;
export type PaperSource = (typeof PAPER_SOURCES)[number];

export const scannerSchema = z.object({
  driver: z.enum(["escl", "sane", "wia", "twain", "apple"]),
  /** A base URL for eSCL; otherwise the name by which the driver knows the device. */
  address: z.string(),
  name: z.string(),
  sources: z.array(z.enum(PAPER_SOURCES)),
});
export type Scanner = z.infer<typeof scannerSchema>;

export const scanSettingsSchema = z.object({
  source: z.enum(PAPER_SOURCES),
  /** The scanner's nearest resolution is used. */
  dpi: z.number().int().min(75).max(600).default(300),
  colour: z.enum(["grey", "colour"]).default("grey"),
});
export type ScanSettings = z.infer<typeof scanSettingsSchema>;

export interface ScannedPage {
  /** A JPEG, PNG or PDF file. */
  bytes: Uint8Array;
  dpi: number;
}

/** One way of talking to scanners. It throws a `Failure` after the last page that it could get. */
export type ScanDriver = (scanner: Scanner, settings: ScanSettings, signal: AbortSignal) => AsyncIterable<ScannedPage>;

export interface ScanProgress {
  isRunning: boolean;
  /** Pages received so far, and how many of them are in the library. They are stored however the scan ends. */
  pages: number;
  stored: number;
  problem: FailureData | null;
}

/** Hands a file to the library. Resolves once the original is safely stored. */
export type AddFile = (name: string, bytes: Uint8Array) => Promise<void>;

// eSCL's three XML messages: a scanner's capabilities, its status, and the settings of a job.
import { XMLParser } from "fast-xml-parser";
import { LONGEST_FED_PAGE_MM, nearest } from "../choices.ts";
import type { PaperSource, ScanSettings } from "../types.ts";

interface SourceCapabilities {
  /** In 300ths of an inch. */
  width: number;
  height: number;
  resolutions: number[];
  colourModes: string[];
  formats: string[];
  hasFormatExt: boolean;
}

export interface Capabilities {
  name: string;
  sources: Partial<Record<PaperSource, SourceCapabilities>>;
}

const SOURCE_ELEMENTS = { glass: "PlatenInputCaps", feeder: "AdfSimplexInputCaps", duplex: "AdfDuplexInputCaps" };
/** Best first. A JPEG goes into the stored PDF as it is. */
const FORMATS = ["image/jpeg", "image/png", "application/pdf"];
const USUAL_RESOLUTIONS = [75, 100, 150, 200, 300, 400, 600];
const A4 = { width: 2480, height: 3508 };
const UNITS_PER_MM = 300 / 25.4;

function parse(xml: Buffer): unknown {
  try {
    return new XMLParser({ removeNSPrefix: true, parseTagValue: false }).parse(xml);
  } catch {
    return undefined;
  }
}

/** Makers differ in how they nest and repeat elements, so each is looked for at any depth. */
function elements(node: unknown, name: string): unknown[] {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([key, child]) => (key === name ? [child].flat() : elements(child, name)));
}

const texts = (node: unknown, name: string) => elements(node, name).filter((text) => typeof text === "string");
const numbers = (node: unknown, name: string) => texts(node, name).map(Number).filter(Number.isFinite);

function sourceCapabilities(node: unknown): SourceCapabilities {
  const range = elements(node, "XResolutionRange");
  const [[least = Infinity], [most = 0]] = [numbers(range, "Min"), numbers(range, "Max")];
  return {
    width: numbers(node, "MaxWidth")[0] || A4.width,
    height: numbers(node, "MaxHeight")[0] || A4.height,
    resolutions: [...numbers(node, "XResolution"), ...USUAL_RESOLUTIONS.filter((dpi) => dpi >= least && dpi <= most)],
    colourModes: texts(node, "ColorMode"),
    formats: [...texts(node, "DocumentFormat"), ...texts(node, "DocumentFormatExt")],
    hasFormatExt: texts(node, "DocumentFormatExt").length > 0,
  };
}

/** Nothing if what answered is no scanner. */
export function readCapabilities(xml: Buffer): Capabilities | undefined {
  const root = elements(parse(xml), "ScannerCapabilities");
  const sources = Object.entries(SOURCE_ELEMENTS).flatMap(([source, name]) =>
    elements(root, name).map((node) => [source, sourceCapabilities(node)]),
  );
  if (sources.length === 0) return undefined;
  return { name: texts(root, "MakeAndModel")[0] ?? "", sources: Object.fromEntries(sources) };
}

export function readFeederState(xml: Buffer): string | undefined {
  return texts(parse(xml), "AdfState")[0];
}

/** Some firmware reads this by position, so the order is fixed and there is no space between elements. */
export function writeSettings(offered: SourceCapabilities, wanted: ScanSettings): { xml: string; dpi: number } {
  const isGlass = wanted.source === "glass";
  const dpi = nearest(offered.resolutions, wanted.dpi);
  const modes = wanted.colour === "grey" ? ["Grayscale8", "RGB24"] : ["RGB24", "Grayscale8"];
  const format = FORMATS.find((type) => offered.formats.includes(type)) ?? FORMATS[0];
  const height = isGlass ? offered.height : Math.min(offered.height, Math.floor(LONGEST_FED_PAGE_MM * UNITS_PER_MM));
  const element = (name: string, ...content: unknown[]) => `<${name}>${content.join("")}</${name}>`;
  const region = element(
    "pwg:ScanRegion",
    element("pwg:ContentRegionUnits", "escl:ThreeHundredthsOfInches"),
    element("pwg:XOffset", 0),
    element("pwg:YOffset", 0),
    element("pwg:Width", offered.width),
    element("pwg:Height", height),
  );
  const xml = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<scan:ScanSettings xmlns:scan="http://schemas.hp.com/imaging/escl/2011/05/03" xmlns:pwg="http://www.pwg.org/schemas/2010/12/sm">',
    element("pwg:Version", "2.0"),
    element("pwg:ScanRegions", region),
    element("pwg:InputSource", isGlass ? "Platen" : "Feeder"),
    element("scan:ColorMode", modes.find((mode) => offered.colourModes.includes(mode)) ?? modes[0]),
    element("pwg:DocumentFormat", format),
    offered.hasFormatExt ? element("scan:DocumentFormatExt", format) : "",
    element("scan:XResolution", dpi),
    element("scan:YResolution", dpi),
    isGlass ? "" : element("scan:Duplex", wanted.source === "duplex"),
    "</scan:ScanSettings>",
  ].join("");
  return { xml, dpi };
}

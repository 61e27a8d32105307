// The look of one document: its faces, sizes and spacing.
import type { Face } from "../fonts.ts";
import type { Align, Font, Grid, Node, Run } from "../grid/nodes.ts";
import type { Random } from "../random.ts";
import type { FontSchema, Schema, TableStyle } from "../schema.ts";

const SCRIPTS: Record<string, Face["script"]> = { ko: "hangul", zh: "han" };

function sampleFaces(
  all: readonly Face[],
  language: string,
  isMonospaced: boolean,
  random: Random,
): { regular: Face[]; bold: Face[] } {
  const upright = all.filter((face) => !face.isItalic);
  const among = (wanted: (face: Face) => boolean) => {
    const found = upright.filter(wanted);
    const light = found.filter((face) => !face.isBold);
    return random.pick(light.length > 0 && random.chance(0.88) ? light : found.length > 0 ? found : all);
  };
  const latin = among((face) => face.script === "latin" && face.isMonospaced === isMonospaced);
  const script = SCRIPTS[language];
  const own = script ? among((face) => face.script === script) : latin;
  // Printers often take digits and letters from a font of their own.
  const first = script && random.chance(0.3) ? [latin, own] : [own];
  const bolder = (face: Face) => upright.find((other) => other.design === face.design && other.isBold) ?? face;
  return { regular: [...first, ...all], bold: [...first.map(bolder), ...all] };
}

export class Style {
  readonly size: number;
  readonly groupGap: number;
  readonly columnGap: number;
  readonly boldLabels: number;
  readonly #random: Random;
  readonly #leading: number;
  readonly #stretch: number;
  readonly #isTill: boolean;
  readonly #faces: { regular: Face[]; bold: Face[] };
  readonly #display: Face[];

  constructor(
    { canvas, fonts, spacing }: Schema,
    faces: readonly Face[],
    language: string,
    isTill: boolean,
    random: Random,
  ) {
    this.#random = random;
    this.#isTill = isTill;
    this.size = random.between(...canvas.fontSize);
    this.#leading = random.between(...spacing.line);
    this.groupGap = random.between(...spacing.group) * this.size;
    this.columnGap = random.between(...spacing.column) * this.size;
    this.#stretch = random.chance(fonts.condensed) ? random.between(0.7, 0.95) : 1;
    this.#faces = sampleFaces(faces, language, random.chance(fonts.monospaced), random);
    this.#display = random.chance(0.4) ? sampleFaces(faces, language, false, random).bold : this.#faces.bold;
    this.boldLabels = Number(random.chance(isTill ? 0.03 : 0.3));
  }

  font({ scale: [low, high] = [1, 1], bold = 0, tall = 0 }: FontSchema = {}): Font {
    const random = this.#random;
    const scale = random.between(low, high);
    const faces = random.chance(bold) ? (scale > 1.4 ? this.#display : this.#faces.bold) : this.#faces.regular;
    if (this.#isTill && random.chance(tall)) {
      // A till doubles the height of its type, or its width.
      const [height, width] = random.pick([
        [1.8, 0.55],
        [1.8, 0.55],
        [1, 1.7],
        [1.5, 1],
      ] as const);
      return { faces, size: this.size * height, stretch: this.#stretch * width };
    }
    return { faces, size: this.size * scale, stretch: this.#stretch };
  }

  emboldened(font: Font, chance: number): Font {
    return this.#random.chance(chance) ? { ...font, faces: this.#faces.bold } : font;
  }

  text(runs: Run[], align: Align, indent = 0): Node {
    return { kind: "text", runs, align, leading: this.#leading, indent };
  }

  stack(nodes: Node[], gap = 0): Grid {
    return { kind: "grid", rows: nodes.map((node) => [{ node }]), share: 1, align: "left", gap: [0, gap] };
  }

  /** `headRows` are the rows of headings, and `breaks` the rows at which a record begins. */
  ruled(grid: Grid, look: TableStyle, headRows: number, breaks = grid.rows.map((_, row) => row)): Grid {
    if (look === "plain") return grid;
    const random = this.#random;
    const end = grid.rows.length;
    const isEveryRow = look === "grid" || look === "rows" || (look === "shaded" && random.chance(0.5));
    const edges =
      look === "rules"
        ? [0, headRows, end].filter((row) => row === headRows || random.chance(0.7))
        : [0, headRows, end];
    const uprights = look === "grid" || look === "columns" ? "all" : look === "box" ? "outer" : undefined;
    const fill = look === "shaded" ? "shade" : look === "inverse" ? "solid" : undefined;
    for (const cell of grid.rows.slice(0, headRows).flat()) cell.fill = fill;
    return {
      ...grid,
      gap: [
        uprights === "all" ? random.between(0.35, 1.2) * this.size : grid.gap[0],
        random.between(0.15, this.#isTill ? 0.3 : 0.8) * this.size,
      ],
      ruledRows: new Set(isEveryRow ? [...edges, ...breaks] : edges),
      uprights,
      isPadded: !!(uprights ?? fill),
      isMiddled: look === "grid" && random.chance(0.75),
    };
  }
}

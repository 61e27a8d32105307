// A group of labels and values, in one of the ways that paper arranges them.
import {
  type Align,
  type Cell,
  type Font,
  type Grid,
  type Node,
  PICTURES,
  type Picture,
  type Run,
} from "../grid/nodes.ts";
import type { EntitySchema, GroupSchema } from "../schema.ts";
import { plain } from "../values/rows.ts";
import type { Fact, FactType } from "../values/types.ts";
import { joinRuns, letterSpaced, runOf, runsOf, type Sampler, sampleEntities, sampleHeader } from "./sampler.ts";

interface Pair {
  label: Run[];
  value: Run[];
  align?: Align;
  picture?: Node;
}

/** Only a label this long may wrap. */
const LONG_LABEL = 18;
/** Width and height in font sizes. */
const PICTURE_SIZES: Record<Picture, [number, number]> = {
  logo: [5, 3.5],
  barcode: [12, 2.2],
  qr: [5.5, 5.5],
  blank: [7, 1.3],
};

function pictureNode({ random, style }: Sampler, picture: Picture, align: Align): Node {
  const scale = style.size * random.between(0.7, 1.3);
  const [width, height] = PICTURE_SIZES[picture];
  return { kind: "picture", picture, width: width * scale, height: height * scale, align };
}

function factsOf({ facts, habits }: Sampler, { type, pattern, class: name }: EntitySchema): Fact[] {
  const found = pattern ? plain(habits.name(pattern)) : facts[type as FactType]?.();
  return [found || []]
    .flat()
    .filter(({ text }) => text.trim())
    .map((fact) => (name ? { ...fact, class: name } : fact));
}

function labelOf(sampler: Sampler, entity: EntitySchema, fact: Fact | undefined): string | undefined {
  const { random, habits, showsHeaders } = sampler;
  if (entity.header !== undefined) return entity.header;
  if (!showsHeaders || !random.chance(entity.headerProbability ?? 1)) return undefined;
  const label =
    sampleHeader(sampler, entity.headers) ?? fact?.label ?? (fact?.roles && habits.wording(random.pick(fact.roles)));
  return label && letterSpaced(sampler, label);
}

function samplePairs(sampler: Sampler, group: GroupSchema, align: Align, colon: string): Pair[] {
  const { random, style, habits } = sampler;
  const groupFont = style.font(group.font);
  const isBracketed = habits.isIn(["ko"]) && !group.width && random.chance(0.35);
  const labelRuns = (text: string | undefined, font: Font, inLabel?: Fact): Run[] => {
    if (!text) return [];
    const labelFont = style.emboldened(font, style.boldLabels);
    if (!inLabel) {
      const run = runOf("question", isBracketed ? `[${text}]` : text + colon, labelFont);
      return [{ ...run, isUnbroken: text.length < LONG_LABEL }];
    }
    const [words, rate] = [[runOf("question", text, labelFont)], runsOf(sampler, inLabel, labelFont)];
    return random.chance(0.2) && /^\d/.test(inLabel.text) ? joinRuns(rate, " ", words) : joinRuns(words, " ", rate);
  };
  const pairs: Pair[] = [];
  for (const entity of sampleEntities(sampler, group)) {
    const font = entity.font ? style.font(entity.font) : groupFont;
    const ownAlign = entity.align && random.pick(entity.align);
    const picture = PICTURES.find((name) => name === entity.type);
    if (picture) {
      pairs.push({
        label: labelRuns(labelOf(sampler, entity, undefined), font),
        value: [],
        picture: pictureNode(sampler, picture, ownAlign ?? align),
      });
      continue;
    }
    for (const fact of factsOf(sampler, entity)) {
      const label = labelRuns(labelOf(sampler, entity, fact), font, fact.inLabel);
      const question = label.find((run) => run.entity.part === "question")?.entity;
      const value = runsOf(sampler, fact, font, question);
      if (entity.type === "total" && question && !fact.before && !fact.after && random.chance(0.12)) {
        label.push(
          ...runsOf(sampler, plain(habits.country.currency, "currency"), font).map((run) => ({
            ...run,
            gap: random.pick([" ", "   "]),
          })),
        );
      }
      // Chinese has no spaces to break at, and nobody lets a heading spill one character.
      if (habits.isIn(["zh"]) && font.size > style.size) for (const run of value) run.isUnbroken = true;
      const last = pairs.at(-1);
      if (last && !last.picture && random.chance(entity.joins)) {
        const gap = habits.isIn(["zh"]) && label.length === 0 ? "" : random.pick([" ", " ", "  ", "   "]);
        for (const run of value) run.entity.text = run.entity.text.replaceAll("\n", " · ");
        last.value = joinRuns(last.value, gap, joinRuns(label, " ", value));
      } else pairs.push({ label, value, align: ownAlign });
    }
  }
  return pairs;
}

function inRowsOf<T>(items: T[], length: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / length) }, (_, row) =>
    items.slice(row * length, (row + 1) * length),
  );
}

export function pairsNode(sampler: Sampler, group: GroupSchema, align: Align): Node | undefined {
  const { random, style, habits, schema } = sampler;
  const layout = random.weighted(group.layouts);
  const colonChance = {
    lines: 0.85,
    flow: 0.85,
    aligned: 0.7,
    spread: 0.35,
    above: 0.4,
    vertical: 0.15,
    horizontal: 0,
  }[layout];
  const colon = random.chance(habits.isIn(["zh"]) ? colonChance ** 0.3 : colonChance) ? habits.colon : "";
  const pairs = samplePairs(sampler, group, align, colon);
  if (pairs.length === 0) return undefined;
  const perRow = Math.min(pairs.length, random.integer(...group.perRow));
  const space = colon === "：" || (colon && random.chance(0.15)) ? "" : " ";
  const share = group.width && random.between(...group.width);
  const grid = (rows: Cell[][], rest: Partial<Grid> = {}): Grid => ({
    kind: "grid",
    rows,
    align,
    share,
    gap: [style.columnGap, 0],
    ...rest,
  });
  const whole = ({ label, value, picture, align: own }: Pair, gap: string, usual: Align): Node => {
    if (!picture) return style.text(joinRuns(label, gap, value), own ?? usual);
    return label.length > 0
      ? grid([[{ node: style.text(label, "left") }, { node: picture }]], { share: undefined })
      : picture;
  };
  const valueCell = (pair: Pair, usual: Align): Cell => ({
    node: pair.picture ?? style.text(pair.value, pair.align ?? usual),
  });
  const sideBySide = (row: Pair[], labelAlign: Align, valueAlign: Align): Cell[] => {
    const cells = row.flatMap((pair): Cell[] =>
      pair.label.length > 0
        ? [{ node: style.text(pair.label, labelAlign) }, valueCell(pair, valueAlign)]
        : [{ node: whole(pair, "", "left"), columns: 2 }],
    );
    return row.length < perRow ? [...cells, { columns: 2 * (perRow - row.length) }] : cells;
  };
  const look = random.weighted(group.tableStyles ?? schema.tableStyles);
  const rows = inRowsOf(pairs, perRow);
  switch (layout) {
    case "lines":
      return grid(pairs.map((pair) => [{ node: whole(pair, space, align) }]));
    case "above":
      return grid(
        rows.map((row) => row.map((pair) => ({ node: whole(pair, "\n", align) }))),
        { gap: [style.columnGap, 0.4 * style.size] },
      );
    case "flow": {
      const isJustified = random.chance(0.5);
      const usual = (column: number) => (isJustified && column > 0 && column === perRow - 1 ? "right" : "left");
      return grid(
        rows.map((row) => row.map((pair, column) => ({ node: whole(pair, space, usual(column)) }))),
        { share: share ?? 1 },
      );
    }
    case "spread": {
      const labelAlign = random.chance(align === "right" ? 0.6 : 0.1) ? "right" : "left";
      const flexible = labelAlign === "left" || random.chance(0.3) ? 0 : undefined;
      return grid(
        rows.map((row) => sideBySide(row, labelAlign, "right")),
        { share: share ?? 1, flexible },
      );
    }
    case "aligned":
      return grid(rows.map((row) => sideBySide(row, "left", "left")));
    case "vertical": {
      const valueAlign = align === "right" ? "right" : "left";
      return style.ruled(grid(rows.map((row) => sideBySide(row, "left", valueAlign))), look, 0);
    }
    case "horizontal": {
      const cellAlign = random.pick(["left", "centre"] as const);
      const labels = pairs.map(({ label }): Cell => ({ node: style.text(label, cellAlign) }));
      return style.ruled(grid([labels, pairs.map((pair) => valueCell(pair, cellAlign))]), look, 1);
    }
  }
}

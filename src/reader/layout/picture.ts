// The layout model's findings, drawn for `read --debug`.
import { type Point, type Quad, sliceQuad } from "../../domain/geometry.ts";
import type { Debug, Mark } from "../debug.ts";
import type { Token } from "./tokens.ts";
import { bestLabel, type Layout, type Link } from "./types.ts";

const COLOURS: Record<string, string> = { other: "#999999", header: "#8e44ad", question: "#1f6fd0", answer: "#1e8449" };
const FIELD_COLOUR = "#d00000";

function quadOfToken({ row, start, end, segment }: Token): Quad {
  return sliceQuad(segment.line.quad, row.glyphs[start]?.character.from ?? 0, row.glyphs[end - 1]?.character.to ?? 1);
}

function middleOf(token: Token): Point {
  const [a, , c] = quadOfToken(token);
  return [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2];
}

/** Three pictures for each sheet: entities, links and reading order. */
export async function drawLayout({ tokens, labels, answers, cells, order }: Layout, debug: Debug): Promise<void> {
  const names = labels.map(bestLabel);
  for (const sheet of new Set(tokens.map(({ row }) => row.sheet))) {
    const boxes = (labelOf: (token: Token, index: number) => string) =>
      tokens.flatMap((token, index): Mark[] =>
        token.row.sheet === sheet
          ? [
              {
                quad: quadOfToken(token),
                label: labelOf(token, index),
                colour: COLOURS[names[index] ?? ""] ?? FIELD_COLOUR,
              },
            ]
          : [],
      );
    const arrows = (links: Link[], colour: string) =>
      links.flatMap(({ from, to }): Mark[] => {
        const [source, target] = [tokens[from], tokens[to]];
        if (!source || !target || source.row.sheet !== sheet) return [];
        const [[x, y], tip] = [middleOf(source), middleOf(target)];
        return [{ quad: [[x - 2, y - 2], tip, tip, [x + 2, y + 2]], colour }];
      });
    const isNew = (token: Token, index: number) =>
      names[index] !== names[index - 1] || tokens[index - 1]?.segment !== token.segment;
    const texts = boxes(({ text }) => text);
    await debug.draw(
      "entities",
      sheet,
      boxes((token, index) => (isNew(token, index) && names[index] !== "other" ? (names[index] ?? "") : "")),
    );
    await debug.draw("links", sheet, [...texts, ...arrows(answers, "#1f6fd0"), ...arrows(cells, "#e67e22")]);
    await debug.draw("order", sheet, [...texts, ...arrows(order, "#000000")]);
  }
}

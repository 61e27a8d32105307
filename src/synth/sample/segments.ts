// Freezes which groups occur, and puts each in a cell of its segment's grid.
import type { Cell, Node } from "../grid/nodes.ts";
import type { GroupSchema, Schema } from "../schema.ts";
import { pairsNode } from "./pairs.ts";
import { isLocal, occurs, runOf, type Sampler, sampleHeader } from "./sampler.ts";
import { tableNode } from "./tables.ts";

export interface Section {
  node: Node;
  isRuled: boolean;
  isAtFoot: boolean;
}

/** Of the groups that share a `oneOf`, one occurs, and their probabilities are its weights. */
function sampleGroups(sampler: Sampler): GroupSchema[] {
  const { schema, random } = sampler;
  const winners = new Map<string, GroupSchema | undefined>();
  return schema.groups.filter((group) => {
    const { oneOf } = group;
    if (!oneOf) return occurs(sampler, group);
    if (!winners.has(oneOf)) {
      const rivals = schema.groups.filter(
        (rival) => rival.oneOf === oneOf && rival.probability > 0 && isLocal(sampler, rival),
      );
      winners.set(
        oneOf,
        rivals.length > 0 ? random.weighted(rivals.map((rival) => [rival, rival.probability] as const)) : undefined,
      );
    }
    return winners.get(oneOf) === group;
  });
}

/** A group at the left of a row of several is never set flush right. */
function groupNode(sampler: Sampler, group: GroupSchema, isLeftmost = false): Node | undefined {
  const { random, style } = sampler;
  const align = random.pick(group.align.map((one) => (isLeftmost && one === "right" ? "left" : one)));
  const body = group.table ? tableNode(sampler, group, group.table, align) : pairsNode(sampler, group, align);
  const header = sampler.showsHeaders && random.chance(group.headerProbability) && sampleHeader(sampler, group.headers);
  if (!body || !header) return body;
  return style.stack([style.text([runOf("header", header, style.font({ bold: 0.5 }))], align), body]);
}

function gridOf(sampler: Sampler, segment: Schema["segments"][number], members: GroupSchema[]): Node | undefined {
  const { random, style } = sampler;
  const columns = random.integer(...segment.columns);
  const cells: (Node | undefined)[] = [];
  const put = (group: GroupSchema, from: number) => {
    let at = from;
    while (cells[at]) at++;
    cells[at] = groupNode(sampler, group, columns > 1 && at % columns === 0);
    return at;
  };
  for (const group of members) {
    if (!group.position) continue;
    const [row, column] = group.position;
    put(group, row * columns + (column < 0 ? columns - 1 : Math.min(column, columns - 1)));
  }
  const free = members.filter(({ position }) => !position);
  let next = 0;
  for (const group of random.chance(segment.shuffle) ? random.shuffled(free) : free) {
    next = put(group, next + Number(random.chance(segment.gaps)));
  }
  const rows = Array.from({ length: Math.ceil(cells.length / columns) }, (_, row) =>
    Array.from({ length: columns }, (_, column): Cell => ({ node: cells[row * columns + column] })),
  ).filter((row) => row.some((cell) => cell.node));
  if (rows.length === 0) return undefined;
  return {
    kind: "grid",
    rows,
    share: 1,
    align: "left",
    gap: [2 * style.columnGap, style.groupGap * random.between(0.2, 1)],
  };
}

/** `isScattered` drops the grid and puts every group anywhere, to measure what the grid is worth. */
export function sampleSections(sampler: Sampler, isScattered: boolean): Section[] {
  const { random, schema } = sampler;
  const groups = sampleGroups(sampler);
  if (isScattered) {
    return random.shuffled(groups.flatMap((group) => groupNode(sampler, group) ?? [])).map((node) => ({
      node: {
        kind: "grid",
        rows: [[{ node }]],
        align: random.pick(["left", "centre", "right"] as const),
        share: random.next(),
        gap: [0, 0],
      },
      isRuled: false,
      isAtFoot: false,
    }));
  }
  const homes = groups.map((group) => random.weighted(group.segments));
  return schema.segments.flatMap((segment) => {
    const node = gridOf(
      sampler,
      segment,
      groups.filter((_, index) => homes[index] === segment.name),
    );
    return node ? { node, isRuled: random.chance(segment.rule), isAtFoot: random.chance(segment.atFoot) } : [];
  });
}

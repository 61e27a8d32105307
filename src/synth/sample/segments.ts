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

interface Placed {
  node: Node;
  segment: string;
  position?: [number, number];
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

function groupNode(sampler: Sampler, group: GroupSchema): Node | undefined {
  const { random, style } = sampler;
  const align = random.pick(group.align);
  const body = group.table ? tableNode(sampler, group, group.table, align) : pairsNode(sampler, group, align);
  const header = sampler.showsHeaders && random.chance(group.headerProbability) && sampleHeader(sampler, group.headers);
  if (!body || !header) return body;
  return style.stack([style.text([runOf("header", header, style.font({ bold: 0.5 }))], align), body]);
}

function gridOf({ random, style }: Sampler, segment: Schema["segments"][number], members: Placed[]): Node {
  const columns = random.integer(...segment.columns);
  const cells: (Node | undefined)[] = [];
  const put = (node: Node, from: number) => {
    let at = from;
    while (cells[at]) at++;
    cells[at] = node;
    return at;
  };
  for (const { node, position } of members) {
    if (position)
      put(node, position[0] * columns + (position[1] < 0 ? columns - 1 : Math.min(position[1], columns - 1)));
  }
  const free = members.filter(({ position }) => !position);
  let next = 0;
  for (const { node } of random.chance(segment.shuffle) ? random.shuffled(free) : free) {
    next = put(node, next + Number(random.chance(segment.gaps)));
  }
  const rows = Array.from({ length: Math.ceil(cells.length / columns) }, (_, row) =>
    Array.from({ length: columns }, (_, column): Cell => ({ node: cells[row * columns + column] })),
  );
  return {
    kind: "grid",
    rows: rows.filter((row) => row.some((cell) => cell.node)),
    share: 1,
    align: "left",
    gap: [2 * style.columnGap, style.groupGap * random.between(0.2, 1)],
  };
}

/** `isScattered` drops the grid and puts every group anywhere, to measure what the grid is worth. */
export function sampleSections(sampler: Sampler, isScattered: boolean): Section[] {
  const { random, schema } = sampler;
  const placed = sampleGroups(sampler).flatMap((group): Placed[] => {
    const node = groupNode(sampler, group);
    return node ? [{ node, segment: random.weighted(group.segments), position: group.position }] : [];
  });
  if (isScattered) {
    return random.shuffled(placed).map(({ node }) => ({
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
  return schema.segments.flatMap((segment) => {
    const members = placed.filter((one) => one.segment === segment.name);
    if (members.length === 0) return [];
    return {
      node: gridOf(sampler, segment, members),
      isRuled: random.chance(segment.rule),
      isAtFoot: random.chance(segment.atFoot),
    };
  });
}

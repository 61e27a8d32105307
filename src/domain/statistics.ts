export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** 0 when there are no values. */
export function mean(values: number[]): number {
  return sum(values) / (values.length || 1);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The value below which `share` of the whole weight lies; 0 when there are no items. */
export function quantile<T>(items: T[], share: number, value: (item: T) => number, weight = (_: T) => 1): number {
  const sorted = items.map((item) => ({ value: value(item), weight: weight(item) })).sort((a, b) => a.value - b.value);
  let left = sum(sorted.map((entry) => entry.weight)) * share;
  for (const entry of sorted) {
    left -= entry.weight;
    if (left <= 0) return entry.value;
  }
  return sorted.at(-1)?.value ?? 0;
}

export function median<T>(items: T[], value: (item: T) => number, weight?: (item: T) => number): number {
  return quantile(items, 0.5, value, weight);
}

export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let [best, most]: [T | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const value = score(item);
    if (value > most) [best, most] = [item, value];
  }
  return best;
}

/** The groups that form when every linked pair is put together. */
export function linkedGroups<T>(items: T[], isLinked: (a: T, b: T) => boolean): T[][] {
  const left = new Set(items);
  const groups: T[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group) {
      for (const other of left) if (isLinked(member, other) && left.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

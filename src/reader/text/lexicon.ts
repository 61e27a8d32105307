// Every wording of every language in one trie, spelt so that case, accents, spaces and look-alikes do not matter.
import { addTo } from "../../domain/groups.ts";
import type { Role } from "../../domain/wordings.ts";
import { loadWordings, wordingLanguages } from "../../wordings.ts";

export interface Entry {
  letters: number;
  hasDigit: boolean;
  rolesByLanguage: Map<string, Role[]>;
}

export interface TrieNode {
  next: Map<string, TrieNode>;
  /** The nodes two letters on, by the second of them: where a wording goes on after a letter that is wrong or lost. */
  beyond: Map<string, TrieNode[]>;
  /** The next nodes at which a wording ends. */
  endings: TrieNode[];
  entry?: Entry;
}

// biome-ignore format: a table
const ALIKE: Record<string, string> = {
  "0": "o", "1": "l", i: "l", "!": "l", "|": "l", "5": "s", ß: "s", ł: "l", ø: "o", "№": "n", "°": "o",
  // Traditional characters in the commonest Chinese labels.
  計: "计", 總: "总", 額: "额", 數: "数", 價: "价", 單: "单", 現: "现", 號: "号", 發: "发", 稅: "税", 應: "应", 實: "实",
};
const keys = new Map<string, string>();

/** What a character counts as when wordings are compared: nothing, for spaces and most punctuation. */
export function keyOf(character: string): string {
  let key = keys.get(character);
  if (key === undefined) {
    const lower = character.toLowerCase();
    const base = lower < "\u2000" ? lower.normalize("NFKD").charAt(0) : lower;
    key = ALIKE[base] ?? (/[\p{L}\p{N}#]/u.test(base) ? base : "");
    keys.set(character, key);
  }
  return key;
}

function spelling(text: string): string {
  let spelt = "";
  for (const character of text) spelt += keyOf(character);
  return spelt;
}

const emptyNode = (): TrieNode => ({ next: new Map(), beyond: new Map(), endings: [], entry: undefined });

function build() {
  const root = emptyNode();
  const months = new Map<string, number>();
  for (const language of wordingLanguages()) {
    const wordings = loadWordings(language);
    for (const [role, texts] of Object.entries(wordings.roles) as [Role, string[]][]) {
      for (const text of texts) {
        const spelt = spelling(text);
        let [parent, node]: [TrieNode | undefined, TrieNode] = [undefined, root];
        for (const key of spelt) {
          let child = node.next.get(key);
          if (!child) {
            child = emptyNode();
            node.next.set(key, child);
            if (parent) addTo(parent.beyond, key, child);
          }
          [parent, node] = [node, child];
        }
        if (!node.entry) parent?.endings.push(node);

        node.entry ??= { letters: spelt.length, hasDigit: /\d/.test(text), rolesByLanguage: new Map() };
        addTo(node.entry.rolesByLanguage, language, role);
      }
    }
    for (const [index, names] of wordings.months.entries())
      for (const name of names) months.set(spelling(name), index + 1);
  }
  return { root, months };
}

let built: ReturnType<typeof build> | undefined;

export function lexicon(): ReturnType<typeof build> {
  built ??= build();
  return built;
}

/** 1 to 12, for a month's name in any of the languages. */
export const monthNamed = (word: string): number | undefined => lexicon().months.get(spelling(word));

/** The roles of a text that is exactly one wording, in any language; none if it only begins one; else undefined. */
export function rolesOfWording(text: string): Role[] | undefined {
  let node: TrieNode | undefined = lexicon().root;
  for (const key of spelling(text)) node = node?.next.get(key);
  return node && [...(node.entry?.rolesByLanguage.values() ?? [])].flat();
}

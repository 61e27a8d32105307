// Word lists, one entry a line, in assets/vocabulary/<language>/<list>.txt. An entry is a pattern: see `expand`.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { Failure } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";
import { fakedEntry } from "./faked.ts";
import type { Random } from "./random.ts";

const lists = new Map<string, string[] | undefined>();

function ownList(language: string, list: string): string[] | undefined {
  const key = `${language}/${list}`;
  if (!lists.has(key)) {
    const path = packagePath("assets", "vocabulary", language, `${list}.txt`);
    lists.set(key, existsSync(path) ? readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean) : undefined);
  }
  return lists.get(key);
}

/** `en-MY` borrows what it lacks from its language, a language from the lists that all share, and then from English. */
export function entriesOf(language: string, list: string): string[] | undefined {
  return (
    ownList(language, list) ?? ownList(language.slice(0, 2), list) ?? ownList("common", list) ?? ownList("en", list)
  );
}

export function listNames(language: string): string[] {
  return readdirSync(packagePath("assets", "vocabulary", language))
    .map((name) => basename(name, ".txt"))
    .sort();
}

const CHOICE = /(?<!\\)\[([^\]]*)\]/g;
const SLOT = /\\(.)|\{([\w-]+)\}|[#%@]/g;
const CAPITALS = "ABCDEFGHJKLMNPRSTUVWXYZ";

/**
 * Fills a pattern: `[a|b]` is one of its choices, `{list}` an entry of that list, `#` a digit, `%` a digit from 1 to 9
 * and `@` a capital. A backslash keeps the next character as it is.
 */
export function expand(pattern: string, language: string, random: Random): string {
  return pattern
    .replace(CHOICE, (_, choices: string) => random.pick(choices.split("|")))
    .replace(SLOT, (slot, kept?: string, list?: string) => {
      if (kept) return kept;
      if (list) return draw(list, language, random);
      return slot === "@" ? random.pick(CAPITALS) : String(random.integer(slot === "#" ? 0 : 1, 9));
    });
}

/** One finished entry of a list, such as a medicine's name. */
export function draw(list: string, language: string, random: Random): string {
  const entries = entriesOf(language, list);
  const entry = entries ? expand(random.pick(entries), language, random) : fakedEntry(list, language, random);
  if (entry === undefined) throw new Failure("noWordList", `There is no word list named "${list}".`);
  return entry;
}

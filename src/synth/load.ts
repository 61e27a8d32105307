// Reads schemas and noise rates from JSON, and names the path of whatever is wrong in them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { z } from "zod";
import { Failure } from "../domain/failure.ts";
import { packagePath } from "../paths.ts";
import { type NoiseRates, noiseRates } from "./noise.ts";
import { type Schema, schemaShape } from "./schema.ts";

export function shippedSchemas(): string[] {
  return readdirSync(packagePath("assets", "schemas"))
    .map((name) => name.replace(".json", ""))
    .sort();
}

const heir = z.looseObject({
  extends: z.string().optional(),
  groups: z.array(z.looseObject({ name: z.string() })).default([]),
});

function readJson(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    throw new Failure("badJson", `Cannot read ${path} as JSON: ${cause instanceof Error ? cause.message : cause}`, {
      cause,
    });
  }
}

function readSchema(nameOrFile: string): unknown {
  if (shippedSchemas().includes(nameOrFile)) return readJson(packagePath("assets", "schemas", `${nameOrFile}.json`));
  if (existsSync(nameOrFile)) return readJson(nameOrFile);
  throw new Failure("noSchema", `"${nameOrFile}" is neither a file nor one of ${shippedSchemas().join(", ")}.`);
}

function validated<T>(shape: z.ZodType<T>, json: unknown, source: string): T {
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || "(top)"}: ${message}`);
  throw new Failure("badSchema", `${source} is not valid.\n  ${faults.join("\n  ")}`);
}

/** A schema that extends a shipped one replaces its settings whole, and its groups by name. */
function inherit(json: unknown, source: string): z.output<typeof heir> {
  const { extends: parentName, ...own } = validated(heir, json, source);
  if (parentName === undefined) return own;
  if (!shippedSchemas().includes(parentName)) {
    throw new Failure("badSchema", `${source} is not valid.\n  extends: "${parentName}" is not a shipped schema`);
  }
  const parent = inherit(readSchema(parentName), parentName);
  const groups = new Map([...parent.groups, ...own.groups].map((group) => [group.name, group]));
  return { ...parent, ...own, groups: [...groups.values()] };
}

export function parseSchema(json: unknown, source = "The schema"): Schema {
  return validated(schemaShape, inherit(json, source), source);
}

export function loadSchema(nameOrFile: string): Schema {
  return parseSchema(readSchema(nameOrFile), nameOrFile);
}

export function loadNoise(path: string): NoiseRates {
  return validated(noiseRates, readJson(path), path);
}

// Which language model this computer uses, and for what.
import { z } from "zod";
import { readPreferences, writePreferences } from "../../library/shelf.ts";
import { installedLanguageModels } from "../../models/language.ts";

export const advisorSettingsSchema = z.object({
  /** Null takes the first that is installed. */
  model: z.string().max(300).nullable().default(null),
  doubtfulFields: z.boolean().default(true),
  ownFields: z.boolean().default(true),
  categories: z.boolean().default(true),
  /** Many times dearer than the others, and never measured to help. */
  pairs: z.boolean().default(false),
  /** Each one lengthens the wait for a document by about half. */
  examples: z.literal([0, 1, 2, 3]).default(1),
  coordinates: z.boolean().default(false),
});
export type AdvisorSettings = z.infer<typeof advisorSettingsSchema>;

/** Its `model` is one that is installed, or null if none is. */
export function readAdvisorSettings(): AdvisorSettings {
  const settings = advisorSettingsSchema.parse(JSON.parse(readPreferences().languageModel ?? "{}"));
  const installed = installedLanguageModels();
  return { ...settings, model: installed.find((name) => name === settings.model) ?? installed[0] ?? null };
}

export function writeAdvisorSettings(settings: AdvisorSettings): void {
  writePreferences({ languageModel: JSON.stringify(settings) });
}

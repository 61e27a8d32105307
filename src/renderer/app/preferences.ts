// Choices that belong to this computer and not to a library, so that the lock screen has them too.
import { create } from "zustand";
import { api, call } from "../api/client.ts";
import { LANGUAGES, type Language, setLanguage, systemLanguage } from "../i18n/languages.ts";
import { toastFailure } from "../ui/toast.tsx";
import { setTheme, THEMES, type Theme } from "./theme.ts";

interface Preferences {
  language: Language;
  theme: Theme;
}

export const usePreferences = create<Preferences>(() => ({ language: systemLanguage(), theme: "system" }));

function apply(preferences: Preferences): void {
  setLanguage(preferences.language);
  setTheme(preferences.theme);
  usePreferences.setState(preferences);
}

export async function loadPreferences(): Promise<void> {
  const { language = "", theme } = await call(api.preferences.$get()).catch((): Record<string, string> => ({}));
  apply({
    language: language in LANGUAGES ? (language as Language) : systemLanguage(),
    theme: THEMES.find((name) => name === theme) ?? "system",
  });
}

export function setPreferences(changes: Partial<Preferences>): void {
  apply({ ...usePreferences.getState(), ...changes });
  api.preferences.$patch({ json: changes }).catch(toastFailure);
}

// Each feature folder holds locales/<language>.json, and its keys start with the folder's name: t("review.confirm").
import i18next from "i18next";

export const LANGUAGES = { en: "English", de: "Deutsch", ko: "한국어", zh: "简体中文" } as const;
export type Language = keyof typeof LANGUAGES;

const FILES = import.meta.glob<object>("../*/locales/*.json", { import: "default", eager: true });

function wordsOf(language: string) {
  const files = Object.entries(FILES).filter(([path]) => path.endsWith(`/${language}.json`));
  return { translation: Object.fromEntries(files.map(([path, words]) => [path.split("/")[1], words])) };
}

export function systemLanguage(): Language {
  const wanted = navigator.languages.map((tag) => tag.slice(0, 2));
  return wanted.find((language): language is Language => language in LANGUAGES) ?? "en";
}

i18next.init({
  lng: systemLanguage(),
  fallbackLng: "en",
  resources: Object.fromEntries(Object.keys(LANGUAGES).map((language) => [language, wordsOf(language)])),
  initAsync: false,
  // React escapes text itself.
  interpolation: { escapeValue: false },
});

export function setLanguage(language: Language): void {
  i18next.changeLanguage(language);
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
}

import "../i18n/keys.d.ts";

declare global {
  interface Words {
    banking: typeof import("./locales/en.json");
  }
}

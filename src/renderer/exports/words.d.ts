import "../i18n/keys.d.ts";

declare global {
  interface Words {
    exports: typeof import("./locales/en.json");
  }
}

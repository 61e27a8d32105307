import "../i18n/keys.d.ts";

declare global {
  interface Words {
    "goods-in": typeof import("./locales/en.json");
  }
}

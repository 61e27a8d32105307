// Makes `t` accept only the keys that English has. A new locales folder adds one line here.
import "i18next";

interface Words {
  common: typeof import("../common/locales/en.json");
}

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: Words };
  }
}

// Makes `t` accept only the keys that English has. A new locales folder adds one line here.
import "i18next";

interface Words {
  advisor: typeof import("../advisor/locales/en.json");
  app: typeof import("../app/locales/en.json");
  banking: typeof import("../banking/locales/en.json");
  charts: typeof import("../charts/locales/en.json");
  common: typeof import("../common/locales/en.json");
  documents: typeof import("../documents/locales/en.json");
  exports: typeof import("../exports/locales/en.json");
  "goods-in": typeof import("../goods-in/locales/en.json");
  inbox: typeof import("../inbox/locales/en.json");
  intake: typeof import("../intake/locales/en.json");
  review: typeof import("../review/locales/en.json");
  scanning: typeof import("../scanning/locales/en.json");
  settings: typeof import("../settings/locales/en.json");
  suppliers: typeof import("../suppliers/locales/en.json");
  viewer: typeof import("../viewer/locales/en.json");
}

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: { [Folder in keyof Words]: Words[Folder] } };
  }
}

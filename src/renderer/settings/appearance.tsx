import { t } from "i18next";
import { setPreferences, usePreferences } from "../app/preferences.ts";
import { THEMES } from "../app/theme.ts";
import { LANGUAGES, type Language } from "../i18n/languages.ts";
import { Labelled, Segmented, Select } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";

export function LanguageSelect() {
  const language = usePreferences((preferences) => preferences.language);
  const options = Object.entries(LANGUAGES).map(([value, label]) => ({ value: value as Language, label }));
  return (
    <Select
      aria-label={t("settings.language")}
      value={language}
      options={options}
      onChange={(language) => setPreferences({ language })}
    />
  );
}

export function Appearance() {
  const theme = usePreferences((preferences) => preferences.theme);
  return (
    <Card title={t("settings.appearance")}>
      <div className="columns">
        <Labelled label={t("settings.language")}>
          <LanguageSelect />
        </Labelled>
        <div className="labelled">
          <span>{t("settings.theme")}</span>
          <Segmented
            label={t("settings.theme")}
            value={theme}
            options={THEMES.map((value) => ({ value, label: t(`settings.themes.${value}`) }))}
            onChange={(theme) => setPreferences({ theme })}
          />
        </div>
      </div>
    </Card>
  );
}

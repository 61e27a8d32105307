import { t } from "i18next";
import type { ComponentType } from "react";
import { Link, useLocation } from "wouter";
import { LanguageModelSettings } from "../advisor/language-model.tsx";
import { Models } from "../advisor/models.tsx";
import { OwnFields } from "../advisor/own-fields.tsx";
import { WatchedFolders } from "../scanning/watched-folders.tsx";
import { Screen } from "../ui/layout.tsx";
import { Appearance } from "./appearance.tsx";
import { Backups, Verify } from "./backups.tsx";
import { BusinessCard } from "./business.tsx";
import { Categories, WaysOfPaying } from "./lists.tsx";
import { Passphrase } from "./passphrase.tsx";
import "./settings.css";

const SECTIONS = {
  general: [BusinessCard, Appearance],
  lists: [Categories, WaysOfPaying, OwnFields],
  folders: [WatchedFolders],
  models: [Models, LanguageModelSettings],
  backups: [Backups, Verify],
  privacy: [Passphrase],
} satisfies Record<string, ComponentType[]>;
const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export function SettingsScreen() {
  const [path] = useLocation();
  const section = NAMES.find((name) => path.endsWith(`/${name}`)) ?? "general";
  return (
    <Screen title={t("settings.title")} isNarrow>
      <nav className="tabs" aria-label={t("settings.title")}>
        {NAMES.map((name) => (
          <Link key={name} to={`/settings/${name}`} aria-current={name === section ? "page" : undefined}>
            {t(`settings.sections.${name}`)}
          </Link>
        ))}
      </nav>
      {SECTIONS[section].map((Panel) => (
        <Panel key={SECTIONS[section].indexOf(Panel)} />
      ))}
    </Screen>
  );
}

// Every screen in the sidebar. Only the inbox and the review screen are loaded at the start.
import { t } from "i18next";
import {
  ChartColumn,
  FileOutput,
  Files,
  Inbox,
  Landmark,
  type LucideIcon,
  PackageCheck,
  Settings,
  Store,
  Trash2,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Command } from "../../domain/commands.ts";
import { InboxScreen } from "../inbox/screen.tsx";

export interface AppRoute {
  /** The screen also gets every path below this one. */
  path: string;
  label: () => string;
  icon: LucideIcon;
  Screen: ComponentType;
  /** The native menu's command that leads here. */
  command?: Command;
  isAtFoot?: boolean;
}

const load = (screen: () => Promise<ComponentType>) => lazy(async () => ({ default: await screen() }));

// biome-ignore format: one screen a line
export const ROUTES: AppRoute[] = [
  { path: "/inbox", command: "inbox", label: () => t("inbox.title"), icon: Inbox, Screen: InboxScreen },
  { path: "/documents", command: "documents", label: () => t("documents.title"), icon: Files, Screen: load(async () => (await import("../documents/screen.tsx")).DocumentsScreen) },
  { path: "/suppliers", command: "suppliers", label: () => t("suppliers.title"), icon: Store, Screen: load(async () => (await import("../suppliers/screen.tsx")).SuppliersScreen) },
  { path: "/charts", command: "charts", label: () => t("charts.title"), icon: ChartColumn, Screen: load(async () => (await import("../charts/screen.tsx")).ChartsScreen) },
  { path: "/goods-in", label: () => t("goods-in.title"), icon: PackageCheck, Screen: load(async () => (await import("../goods-in/screen.tsx")).GoodsInScreen) },
  { path: "/bank", command: "banking", label: () => t("banking.title"), icon: Landmark, Screen: load(async () => (await import("../banking/screen.tsx")).BankingScreen) },
  { path: "/export", command: "exports", label: () => t("exports.title"), icon: FileOutput, Screen: load(async () => (await import("../exports/screen.tsx")).ExportsScreen) },
  { path: "/trash", command: "trash", label: () => t("documents.trash.title"), icon: Trash2, isAtFoot: true, Screen: load(async () => (await import("../documents/trash.tsx")).TrashScreen) },
  { path: "/settings", command: "settings", label: () => t("settings.title"), icon: Settings, isAtFoot: true, Screen: load(async () => (await import("../settings/screen.tsx")).SettingsScreen) },
];

import { useSyncExternalStore } from "react";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
}

function onSystemChange(listener: () => void) {
  systemIsDark.addEventListener("change", listener);
  return () => systemIsDark.removeEventListener("change", listener);
}

/** For what is drawn without CSS, and has to be drawn again when the system turns dark. */
export function useIsSystemDark(): boolean {
  return useSyncExternalStore(onSystemChange, () => systemIsDark.matches);
}

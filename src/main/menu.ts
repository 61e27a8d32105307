// The native menus. Each of Counterfoil's own entries sends the page a command.
import type { MenuItemConstructorOptions as Entry } from "electron";
import type { Command } from "../domain/commands.ts";
import { type MenuWord, menuWord } from "./menu-words.ts";

const SEPARATOR: Entry = { type: "separator" };
const SCREENS = ["inbox", "documents", "suppliers", "charts", "exports", "banking", "trash"] as const;

type Role = Entry["role"] & MenuWord;

const builtIn = (language: string) => (role: Role) => ({ role, label: menuWord(role, language) });

export function menuTemplate(language: string, isMac: boolean, send: (command: Command) => void): Entry[] {
  const role = builtIn(language);
  const menu = (word: MenuWord, submenu: Entry[]): Entry => ({ label: menuWord(word, language), submenu });
  const command = (name: Command & MenuWord, keys?: string): Entry => ({
    id: name,
    label: menuWord(name, language),
    accelerator: keys && `CmdOrCtrl+${keys}`,
    click: () => send(name),
  });
  const settings = command("settings", ",");
  const hiding: Entry[] = [{ role: "hide" }, { role: "hideOthers" }, { role: "unhide" }];
  const appMenu = [role("about"), SEPARATOR, settings, SEPARATOR, ...hiding, SEPARATOR, role("quit")];
  return [
    ...(isMac ? [{ label: "Counterfoil", submenu: appMenu }] : []),
    menu("file", [
      command("addFiles", "O"),
      command("addFolder", "Shift+O"),
      command("scan", "Shift+S"),
      command("camera"),
      command("enterByHand", "N"),
      SEPARATOR,
      command("switchLibrary"),
      ...(isMac ? [role("close")] : [settings, SEPARATOR, role("quit")]),
    ]),
    menu("edit", [
      command("undo", "Z"),
      command("redo", "Shift+Z"),
      SEPARATOR,
      ...editingTemplate(language),
      SEPARATOR,
      command("search", "F"),
    ]),
    menu("view", [role("resetZoom"), role("zoomIn"), role("zoomOut"), SEPARATOR, role("togglefullscreen")]),
    menu(
      "go",
      SCREENS.map((screen, index) => command(screen, String(index + 1))),
    ),
    ...(isMac ? [{ role: "windowMenu" } as const] : []),
    menu("help", [command("shortcuts"), ...(isMac ? [] : [role("about")])]),
  ];
}

/** Also the context menu, of which Electron has none of its own. */
export function editingTemplate(language: string): Entry[] {
  return (["cut", "copy", "paste", "selectAll"] as const).map(builtIn(language));
}

// The one window, and the menus that act on it.
import type { BrowserWindow, WebContents } from "electron";
import { COMMAND_EVENT, type Command } from "../domain/commands.ts";
import { editingTemplate, menuTemplate } from "./menu.ts";
import { menuWord } from "./menu-words.ts";
import { WEB_PREFERENCES } from "./security.ts";
import type { Electron } from "./shell.ts";

const SIZE = { width: 1440, height: 900, minWidth: 960, minHeight: 600 };

/** Resolves when the page's language differs from the one given. */
const languageChange = (from: string) => `new Promise((resolve) => {
  const root = document.documentElement;
  const look = () => root.lang !== ${JSON.stringify(from)} && (observer.disconnect(), resolve(root.lang));
  const observer = new MutationObserver(look);
  observer.observe(root, { attributeFilter: ["lang"] });
  look();
})`;

export function createWindow(electron: Electron): BrowserWindow {
  const { app, BrowserWindow, dialog, Menu, screen } = electron;
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    ...SIZE,
    width: Math.min(SIZE.width, room.width),
    height: Math.min(SIZE.height, room.height),
    title: "Counterfoil",
    show: false,
    webPreferences: { ...WEB_PREFERENCES, devTools: !app.isPackaged },
  });
  const page = window.webContents;
  let language = "";
  const showMenus = (tag: string) => {
    language = tag;
    const template = menuTemplate(tag, process.platform === "darwin", (command) => send(page, command));
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  };
  const followLanguage = () =>
    page.executeJavaScript(languageChange(language)).then(
      (tag) => {
        showMenus(String(tag));
        followLanguage();
      },
      () => {},
    );

  showMenus(app.getLocale());
  page.on("did-finish-load", followLanguage);
  page.on("context-menu", (_, { isEditable, selectionText }) => {
    if (isEditable || selectionText) Menu.buildFromTemplate(editingTemplate(language)).popup({ window });
  });
  // Where a browser would ask, Electron would silently refuse to close.
  page.on("will-prevent-unload", (event) => {
    const buttons = [menuWord("stay", language), menuWord("leave", language)];
    const question = { message: menuWord("unsaved", language), buttons, defaultId: 0, cancelId: 0 };
    if (dialog.showMessageBoxSync(window, { type: "warning", ...question }) === 1) event.preventDefault();
  });
  page.on("render-process-gone", (_, { reason }) => {
    // Everything typed is in the library already, so loading the page again loses nothing.
    if (reason === "crashed" || reason === "oom") page.reload();
  });
  return window;
}

async function send(page: WebContents, command: Command): Promise<void> {
  if (page.isDestroyed()) return;
  // Within a plain text box, undo means the typing.
  const isEditing = command === "undo" || command === "redo";
  if (
    isEditing &&
    (await page.executeJavaScript("!!document.activeElement?.matches(':read-write:not([data-slot])')"))
  ) {
    return page[command]();
  }
  const event = `new CustomEvent(${JSON.stringify(COMMAND_EVENT)}, { detail: ${JSON.stringify(command)} })`;
  // The second argument counts as a click, which a file picker needs.
  await page.executeJavaScript(`window.dispatchEvent(${event})`, true);
}

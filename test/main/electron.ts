// Stands in for Electron, whose binary the tests do not have. `npm run typecheck` holds it to Electron's declarations.
import { EventEmitter } from "node:events";
import { runInNewContext } from "node:vm";
import type * as Real from "electron";
import type { Electron } from "../../src/main/shell.ts";

/** Whatever is given must have the name and the type that it has in Electron. */
const partOf = <Whole>(part: Partial<Whole>) => part as Whole;
const emitting = <Whole>(part: Partial<Whole>) => Object.assign(new EventEmitter(), part) as Whole;

export function standInElectron({ isFirstInstance = true, isPackaged = false } = {}) {
  const seen = {
    switches: {} as Record<string, string | undefined>,
    schemes: [] as Real.CustomScheme[],
    windows: [] as { options: Real.BrowserWindowConstructorOptions; isShown: boolean; focuses: number }[],
    menu: [] as Real.MenuItemConstructorOptions[],
    errors: [] as string[],
    commands: [] as string[],
    exitCode: undefined as number | undefined,
    handle: undefined as Parameters<Real.Protocol["handle"]>[1] | undefined,
    filter: undefined as Parameters<Real.WebRequest["onBeforeRequest"]>[0] | undefined,
    permit: undefined as Parameters<Real.Session["setPermissionRequestHandler"]>[0] | undefined,
    open: undefined as Parameters<Real.WebContents["setWindowOpenHandler"]>[0] | undefined,
  };
  let isReady = false;

  const app: Real.App = emitting<Real.App>({
    isPackaged,
    commandLine: partOf<Real.CommandLine>({
      appendSwitch: (name, value) => Object.assign(seen.switches, { [name]: value }),
    }),
    requestSingleInstanceLock: () => isFirstInstance,
    whenReady: () =>
      new Promise<void>((resolve) => setImmediate(resolve)).then(() => {
        isReady = true;
      }),
    getLocale: () => "en-GB",
    exit: (code = 0) => Object.assign(seen, { exitCode: code }),
    quit() {
      let isPrevented = false;
      app.emit("will-quit", {
        preventDefault: () => {
          isPrevented = true;
        },
      });
      if (!isPrevented) app.exit();
    },
  });

  const session = partOf<Real.Session>({
    protocol: partOf<Real.Protocol>({ handle: (_, handle) => Object.assign(seen, { handle }) }),
    webRequest: partOf<Real.WebRequest>({ onBeforeRequest: (filter: unknown) => Object.assign(seen, { filter }) }),
    setPermissionRequestHandler: (permit) => Object.assign(seen, { permit }),
    setPermissionCheckHandler() {},
    setSpellCheckerEnabled() {},
    setSpellCheckerLanguages() {},
    setSpellCheckerDictionaryDownloadURL() {},
  });

  const fetchInPage = async (path: string, init?: RequestInit, initiatorOrigin = "app://counterfoil") => {
    if (!seen.handle) throw new Error("ERR_UNKNOWN_URL_SCHEME");
    return seen.handle(Object.assign(new Request(new URL(path, "app://counterfoil/"), init), { initiatorOrigin }));
  };
  let html = "";
  const pageGlobals = {
    fetch: fetchInPage,
    CustomEvent,
    window: { dispatchEvent: ({ detail }: CustomEvent<string>) => seen.commands.push(detail) },
    document: { documentElement: { lang: "de" }, querySelector: () => html.includes('id="root"') },
    MutationObserver: class {
      observe() {}
      disconnect() {}
    },
  };
  const page = emitting<Real.WebContents>({
    executeJavaScript: async (code) => runInNewContext(code, pageGlobals),
    setWindowOpenHandler: (open) => Object.assign(seen, { open }),
    setWebRTCIPHandlingPolicy() {},
    isDestroyed: () => false,
  });

  function openWindow(options: Real.BrowserWindowConstructorOptions) {
    if (!isReady) throw new Error("Cannot create BrowserWindow before app is ready");
    const state = { options, isShown: false, focuses: 0 };
    seen.windows.push(state);
    app.emit("web-contents-created", {}, page);
    return partOf<Real.BrowserWindow>({
      webContents: page,
      async loadURL(url) {
        html = await (await fetchInPage(url)).text();
        page.emit("did-finish-load");
      },
      show: () => Object.assign(state, { isShown: true }),
      focus: () => state.focuses++,
      isDestroyed: () => false,
      isMinimized: () => false,
    });
  }

  const electron: Electron = {
    app,
    BrowserWindow: openWindow as unknown as typeof Real.BrowserWindow,
    dialog: partOf<Real.Dialog>({ showErrorBox: (_, text) => seen.errors.push(text), showMessageBoxSync: () => 1 }),
    Menu: partOf<typeof Real.Menu>({
      buildFromTemplate: (template) => Object.assign(partOf<Real.Menu>({}), { template }),
      setApplicationMenu: (menu) => Object.assign(seen, { menu: Object(menu).template }),
    }),
    protocol: partOf<Real.Protocol>({
      registerSchemesAsPrivileged(schemes) {
        if (isReady) throw new Error("registerSchemesAsPrivileged should be called before app is ready");
        seen.schemes = schemes;
      },
    }),
    screen: partOf<Real.Screen>({
      getPrimaryDisplay: () => partOf<Real.Display>({ workAreaSize: { width: 1280, height: 720 } }),
    }),
    session: partOf<Electron["session"]>({ defaultSession: session, fromPartition: () => session }),
    systemPreferences: partOf<Real.SystemPreferences>({ askForMediaAccess: async () => true }),
  };
  return { electron, app, page, seen, fetchInPage };
}

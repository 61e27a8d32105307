// Electron's security checklist, and the rules that keep Chromium off the network.
import type { App, CustomScheme, Session, WebContents, WebPreferences } from "electron";
import { APP_ORIGIN } from "./messages.ts";

export const APP_SCHEME: CustomScheme = {
  scheme: "app",
  privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
};

/** No `persist:` in front, so Chromium keeps nothing of a document on disk. */
export const PARTITION = "counterfoil";

/** There is no preload script: the page has the same powers as in a browser, and talks to the core alone. */
export const WEB_PREFERENCES: WebPreferences = {
  partition: PARTITION,
  contextIsolation: true,
  sandbox: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
  navigateOnDragDrop: false,
};

/** Pictures and downloads that the page makes itself, and the developer tools. None leaves the process. */
const LOCAL_PROTOCOLS = ["blob:", "data:", "devtools:"];

export function isAppUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  // Node gives every scheme that it does not know the origin "null".
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}` === APP_ORIGIN;
}

function isLocalUrl(url: string): boolean {
  return isAppUrl(url) || LOCAL_PROTOCOLS.some((protocol) => url.startsWith(protocol));
}

function isPermitted(permission: string, url: string, mediaTypes: (string | undefined)[]): boolean {
  if (!isAppUrl(url)) return false;
  if (permission === "media") return mediaTypes.length > 0 && mediaTypes.every((type) => type === "video");
  return permission === "clipboard-sanitized-write";
}

/** Must run before the app is ready. */
export function secureApp(app: Pick<App, "commandLine" | "on">): void {
  app.commandLine.appendSwitch("host-resolver-rules", "MAP * ~NOTFOUND");
  app.commandLine.appendSwitch("no-proxy-server");
  app.commandLine.appendSwitch("disable-background-networking");
  app.on("web-contents-created", (_, contents) => secureContents(contents));
}

function secureContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
  contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
  contents.on("will-attach-webview", (event) => event.preventDefault());
  contents.on("will-frame-navigate", (event) => {
    if (!isAppUrl(event.url)) event.preventDefault();
  });
}

export function secureSession(session: Session, askForCamera: () => Promise<boolean>): void {
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isLocalUrl(url) }));
  session.setPermissionCheckHandler((_, permission, origin, { mediaType }) =>
    isPermitted(permission, origin, [mediaType]),
  );
  session.setPermissionRequestHandler(async (_, permission, answer, details) => {
    const mediaTypes = ("mediaTypes" in details && details.mediaTypes) || [];
    const isAllowed = isPermitted(permission, details.requestingUrl, mediaTypes);
    answer(isAllowed && (permission !== "media" || (await askForCamera())));
  });
  // Dictionaries are fetched from Google even with spell checking off (electron#22995).
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerDictionaryDownloadURL(`${APP_ORIGIN}/no-dictionaries/`);
}

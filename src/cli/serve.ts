import { type Command, InvalidArgumentError, Option } from "commander";
import { Failure } from "../domain/failure.ts";
import { type LibraryFlags, libraryFolder, libraryOption } from "./library-option.ts";

interface Flags extends LibraryFlags {
  port?: number;
  open: boolean;
  socket?: string;
}

export function register(program: Command): void {
  program
    .command("serve")
    .description("Run the app in a browser, on this computer only.")
    .option("--port <number>", "the port on 127.0.0.1 (default: any free one)", parsePort)
    .option("--no-open", "print the address without opening a browser")
    .addOption(
      new Option("--socket <path>", "for the desktop window: listen here, and on no port").conflicts("port").hideHelp(),
    )
    .addOption(libraryOption())
    .addHelpText("after", "\nExample:\n  counterfoil serve --library ~/books/acme --no-open")
    .action(serve);
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("It must be a number from 0 to 65535.");
  return Number(text);
}

async function serve(flags: Flags): Promise<void> {
  const [{ Core }, { listenForBrowser, listenOnSocket }, { createReader }] = await Promise.all([
    import("../server/core.ts"),
    import("../server/listen.ts"),
    import("../reader/reader.ts"),
  ]);
  const { COUNTERFOIL_TOKEN: token, COUNTERFOIL_PASSPHRASE: passphrase } = process.env;
  // Workers and scanner programs inherit the environment, and need neither.
  delete process.env.COUNTERFOIL_TOKEN;
  delete process.env.COUNTERFOIL_PASSPHRASE;
  if (flags.socket && !token) throw new Failure("noToken", "A socket needs a token in COUNTERFOIL_TOKEN.");
  const core = new Core(libraryFolder(flags), () => createReader({ isBackground: true }));
  const stopped = new Promise<void>((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => resolve());
    // The window's process holds the other end, so this ends however that one does.
    if (flags.socket) process.stdin.on("close", resolve).resume();
  });
  try {
    await core.open(passphrase || undefined).catch((error) => {
      // The app can offer another library, or a backup. One that was asked for by name has no such way out.
      if (flags.library && !flags.socket) throw error;
    });
    const listener = flags.socket
      ? await listenOnSocket(core, flags.socket, token ?? "")
      : await announce(await listenForBrowser(core, flags.port), flags);
    if (flags.socket) console.log("ready");
    await stopped;
    await listener.close();
  } finally {
    await core.close();
    if (flags.socket) process.stdin.destroy();
  }
}

async function announce<Listener extends { url: string; oneTimeUrl: string }>(
  listener: Listener,
  flags: Flags,
): Promise<Listener> {
  console.log(listener.url);
  console.error("Counterfoil is running at that address. Press Ctrl+C to stop it.");
  if (!flags.open) return listener;
  const complain = () => console.error("counterfoil: No browser could be started. Open the address yourself.");
  const { default: open } = await import("open");
  await open(listener.oneTimeUrl).then((browser) => browser.on("error", complain), complain);
  return listener;
}

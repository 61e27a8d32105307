// What a native menu can ask of the page. The shell dispatches a CustomEvent of this name, with the command as detail.
export const COMMAND_EVENT = "counterfoil:command";

// biome-ignore format: grouped by menu
export const COMMANDS = [
  "addFiles", "addFolder", "scan", "camera", "enterByHand", "switchLibrary",
  "undo", "redo", "search",
  "inbox", "documents", "suppliers", "charts", "exports", "banking", "trash", "settings",
  "shortcuts",
] as const;
export type Command = (typeof COMMANDS)[number];

// Commands come from buttons, keys and the native menus alike, and whichever screen can carry one out listens for it.
import { useEffect, useEffectEvent } from "react";
import { COMMAND_EVENT, type Command } from "../../domain/commands.ts";

export function runCommand(command: Command): void {
  window.dispatchEvent(new CustomEvent(COMMAND_EVENT, { detail: command }));
}

export function useCommands(handlers: Partial<Record<Command, () => unknown>>): void {
  const onCommand = useEffectEvent((event: Event) => handlers[(event as CustomEvent<Command>).detail]?.());
  useEffect(() => {
    window.addEventListener(COMMAND_EVENT, onCommand);
    return () => window.removeEventListener(COMMAND_EVENT, onCommand);
  }, []);
}

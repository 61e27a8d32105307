import { t } from "i18next";
import { runCommand } from "../app/commands.ts";
import { closeToast, toast, toastFailure } from "../ui/toast.tsx";
import { call } from "./client.ts";
import { lookNow } from "./status.ts";

let lastChange: Promise<unknown> = Promise.resolve();
let isUndoOffered = false;

/**
 * Makes a change to the library, after those asked for before it, so that quick keys keep their order. A failure is
 * shown and gives undefined. With a `message`, success is announced with an offer to undo it.
 */
export function act<Data>(request: () => Promise<{ json(): Promise<Data> }>, message?: string) {
  const change = lastChange.then(async () => {
    try {
      const data = await call(request());
      lookNow();
      if (message) toast(message, { label: t("common.undo"), run: () => runCommand("undo") });
      // Undo takes back the latest change, which is now another than the one announced.
      else if (isUndoOffered) closeToast();
      isUndoOffered = Boolean(message);
      return { data };
    } catch (error) {
      toastFailure(error);
      return undefined;
    }
  });
  lastChange = change;
  return change;
}

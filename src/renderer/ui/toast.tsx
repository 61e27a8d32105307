import { Toast } from "@base-ui/react/toast";
import { t } from "i18next";
import { X } from "lucide-react";
import { failureText } from "../i18n/failures.ts";
import { Button } from "./button.tsx";

const manager = Toast.createToastManager();
/** Long enough to read a cause of two lines. */
const FAILURE_MS = 12_000;

const NEWS = "news";

export const closeToast = () => manager.close(NEWS);

/** Says what has just happened, in place of the last such message. */
export function toast(message: string, action?: { label: string; run: () => void }): void {
  const onClick = () => {
    closeToast();
    action?.run();
  };
  manager.add({ id: NEWS, title: message, actionProps: action && { children: action.label, onClick } });
}

export function toastFailure(error: unknown): void {
  const title = failureText(error);
  manager.add({ id: title, title, type: "error", timeout: FAILURE_MS });
}

function ToastList() {
  return Toast.useToastManager().toasts.map((item) => (
    <Toast.Root key={item.id} toast={item} className="toast row" swipeDirection={[]}>
      <Toast.Title render={<p />} className="grow" />
      <Toast.Action render={<Button look="quiet" isSmall />} />
      <Toast.Close
        aria-hidden={false}
        render={<Button look="quiet" isSmall icon={X} aria-label={t("common.close")} />}
      />
    </Toast.Root>
  ));
}

export function Toasts() {
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Portal>
        <Toast.Viewport className="toasts" aria-label={t("common.messages")}>
          <ToastList />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}

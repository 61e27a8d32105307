import { Dialog as Base } from "@base-ui/react/dialog";
import { t } from "i18next";
import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, type SyntheticEvent, useState } from "react";
import { Button } from "./button.tsx";

interface DialogProps {
  title: string;
  description?: string;
  size?: "wide" | "full";
  /** Buttons. They stand at the left when there is a `submit`. */
  footer?: ReactNode;
  /** The button that runs `onSubmit`, as does Enter in a text box. It comes with one to cancel. */
  submit?: ComponentProps<typeof Button> & { label: string };
  /** Until its promise settles, the form cannot be sent again. */
  onSubmit?: () => unknown;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. A click outside does not close a form, which may hold typing. */
export function Dialog({ title, description, size, footer, submit, onSubmit, onClose, children }: DialogProps) {
  const [isSending, setSending] = useState(false);
  const { label, isBusy, ...button } = submit ?? {};

  async function send(event: SyntheticEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (isSending) return;
    setSending(true);
    try {
      await onSubmit?.();
    } finally {
      setSending(false);
    }
  }

  return (
    <Base.Root open onOpenChange={onClose} disablePointerDismissal={Boolean(onSubmit)}>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Popup className="dialog" data-size={size}>
          <form onSubmit={send}>
            <div className="dialog-header">
              <Base.Title>{title}</Base.Title>
              {description && <Base.Description className="muted">{description}</Base.Description>}
            </div>
            <div className="dialog-body stack">{children}</div>
            {(footer || submit) && (
              <div className="dialog-footer row">
                {footer}
                {submit && (
                  <>
                    <span className="grow" />
                    <Base.Close render={<Button />}>{t("common.cancel")}</Base.Close>
                    <Button look="primary" type="submit" isBusy={isBusy || isSending} {...button}>
                      {label}
                    </Button>
                  </>
                )}
              </div>
            )}
          </form>
          <Button
            look="quiet"
            icon={X}
            className="icon-button dialog-close"
            aria-label={t("common.close")}
            onClick={onClose}
          />
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

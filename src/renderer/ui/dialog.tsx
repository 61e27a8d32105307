import { Dialog as Base } from "@base-ui/react/dialog";
import { t } from "i18next";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";

interface DialogProps {
  title: string;
  description?: string;
  size?: "wide" | "full";
  /** Buttons. One of type "submit" runs `onSubmit`, as does Enter in a text box. */
  footer?: ReactNode;
  onSubmit?: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. A click outside does not close a form, which may hold typing. */
export function Dialog({ title, description, size, footer, onSubmit, onClose, children }: DialogProps) {
  return (
    <Base.Root open onOpenChange={onClose} disablePointerDismissal={Boolean(onSubmit)}>
      <Base.Portal>
        <Base.Backdrop className="backdrop" />
        <Base.Popup className="dialog" data-size={size}>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
          >
            <div className="dialog-header">
              <Base.Title>{title}</Base.Title>
              {description && <Base.Description className="muted">{description}</Base.Description>}
            </div>
            <div className="dialog-body stack">{children}</div>
            {footer && <div className="dialog-footer row">{footer}</div>}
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

export function CancelButton() {
  return <Base.Close render={<Button />}>{t("common.cancel")}</Base.Close>;
}

import { Tooltip } from "@base-ui/react/tooltip";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { KeyHint } from "./keys.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** The shortcut to show. Binding it is up to the screen. */
  keys?: string;
  isSmall?: boolean;
  isBusy?: boolean;
}

export function Button({
  look = "plain",
  icon: Icon,
  keys,
  isSmall,
  isBusy,
  children,
  className,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${className ?? ""}`}
      data-look={look}
      data-small={isSmall || undefined}
      {...rest}
      disabled={rest.disabled || isBusy}
    >
      {isBusy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
      <KeyHint keys={keys} />
    </button>
  );
}

export function IconButton({ label, keys, className, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger
        render={<Button look="quiet" aria-label={label} className={`icon-button ${className ?? ""}`} {...rest} />}
      />
      <Tooltip.Portal>
        <Tooltip.Positioner sideOffset={6}>
          <Tooltip.Popup className="tooltip row">
            {label}
            <KeyHint keys={keys} />
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

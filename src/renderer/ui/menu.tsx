import { Menu as Base } from "@base-ui/react/menu";
import type { LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import { KeyHint } from "./keys.tsx";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps) {
  const popup = useRef<HTMLDivElement>(null);
  // An item that has put the focus somewhere, such as in a field that it added, keeps it there.
  const isFocusAdrift = () =>
    document.activeElement === document.body || popup.current?.contains(document.activeElement);
  return (
    <Base.Root>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner align={align} sideOffset={5}>
          <Base.Popup ref={popup} className="menu" finalFocus={() => Boolean(isFocusAdrift())}>
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  keys?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, keys, children, ...rest }: MenuItemProps) {
  return (
    <Base.Item className="menu-item" {...rest}>
      {Icon && <Icon />}
      <span className="grow">{children}</span>
      <KeyHint keys={keys} />
    </Base.Item>
  );
}

export function MenuSeparator() {
  return <Base.Separator className="menu-separator" />;
}

import { t } from "i18next";
import { Camera, FilePlus, FolderPlus, PenLine, Plus, ScanLine } from "lucide-react";
import { runCommand } from "../app/commands.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";

const WAYS = [
  ["addFiles", FilePlus],
  ["addFolder", FolderPlus],
  ["scan", ScanLine],
  ["camera", Camera],
  ["enterByHand", PenLine],
] as const;

export function AddMenu() {
  const trigger = (
    <Button look="primary" icon={Plus}>
      <span className="when-wide">{t("intake.add")}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {WAYS.map(([command, icon]) => (
        <MenuItem key={command} icon={icon} onClick={() => runCommand(command)}>
          {t(`intake.ways.${command}`)}
        </MenuItem>
      ))}
    </Menu>
  );
}

import { t } from "i18next";
import { Download } from "lucide-react";
import { reach } from "../api/client.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toastFailure } from "../ui/toast.tsx";

/** Long enough for the browser to have copied the file out. */
const KEPT_MS = 60_000;

export function queryText(query: Record<string, string | undefined>): string {
  return String(new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []))));
}

/** Fetched whole before it is offered, so that a failure gives a message and never half a file. */
export async function saveDownload(url: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await reach(url)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Offers the table at `path` as a workbook or as CSV. */
export function TableDownload({
  path,
  query,
  name,
}: {
  path: string;
  query: Record<string, string | undefined>;
  name: string;
}) {
  const save = (format: string) =>
    saveDownload(`${path}?${queryText({ ...query, format })}`, `${name}.${format}`).catch(toastFailure);
  return (
    <Menu trigger={<Button icon={Download}>{t("exports.saveList")}</Button>}>
      <MenuItem onClick={() => save("xlsx")}>{t("exports.formats.xlsx")}</MenuItem>
      <MenuItem onClick={() => save("csv")}>{t("exports.formats.csv")}</MenuItem>
    </Menu>
  );
}

import { t } from "i18next";
import { LIST_KEYS } from "../documents/keys.ts";
import { REVIEW_KEYS } from "../review/keys.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Keys } from "../ui/keys.tsx";
import { VIEWER_KEYS } from "../viewer/viewer.tsx";

export const APP_KEYS = { undo: "$mod+z", redo: "$mod+Shift+z", search: "$mod+f", shortcuts: "?" };

function Group<Name extends string>({
  title,
  keys,
  label,
}: {
  title: string;
  keys: Record<Name, string>;
  label: (name: Name) => string;
}) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {(Object.keys(keys) as Name[]).map((name) => (
          <div key={name} className="row">
            <dt className="grow">{label(name)}</dt>
            <dd>
              <Keys keys={keys[name]} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t("app.shortcuts.title")} size="wide" onClose={onClose}>
      <div className="shortcuts">
        <Group title={t("app.shortcuts.reviewing")} keys={REVIEW_KEYS} label={(name) => t(`review.keys.${name}`)} />
        <Group title={t("viewer.pages")} keys={VIEWER_KEYS} label={(name) => t(`viewer.${name}`)} />
        <Group title={t("app.shortcuts.lists")} keys={LIST_KEYS} label={(name) => t(`documents.keys.${name}`)} />
        <Group title={t("app.shortcuts.everywhere")} keys={APP_KEYS} label={(name) => t(`app.keys.${name}`)} />
      </div>
    </Dialog>
  );
}

import { t } from "i18next";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";

/** The start of a long list, and a button for more of it if there is more. */
export function useFirstRows<Row>(rows: Row[], step = 100): [Row[], ReactNode] {
  const [limit, setLimit] = useState(step);
  const more = rows.length > limit && (
    <Button look="quiet" onClick={() => setLimit(limit * 2)}>
      {t("exports.more", { count: rows.length - limit })}
    </Button>
  );
  return [rows.slice(0, limit), more];
}

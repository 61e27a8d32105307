import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Landmark } from "lucide-react";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { formatMoment, formatMoney } from "../i18n/format.ts";
import { Notice } from "../ui/feedback.tsx";

/** Tells whoever edits a document that the books already have it, and what the bank paid. */
export function Standing({ id }: { id: number }) {
  const { data } = useQuery({
    queryKey: ["exports", "standing", id],
    queryFn: () => call(api.exports.documents[":id"].$get(byId(id))),
  });
  const shown = data?.exports.find(({ isChanged }) => isChanged) ?? data?.exports[0];
  return (
    <>
      {shown && (
        <Notice tone={shown.isChanged ? "doubt" : "neutral"}>
          {t(shown.isChanged ? "exports.standing.changed" : "exports.standing.exported", {
            format: t(`exports.formats.${shown.format}`),
            date: formatMoment(shown.createdAt),
          })}
        </Notice>
      )}
      {data?.paid && (
        <Notice icon={Landmark}>
          {t("exports.standing.paid", { amount: formatMoney(data.paid.amount, data.paid.currency) })}
        </Notice>
      )}
    </>
  );
}

import { t } from "i18next";
import { Lock } from "lucide-react";
import { today } from "../../domain/dates.ts";
import { type DeliveryState, shelfLifeOf } from "../../domain/goods-in.ts";
import { Badge } from "../ui/feedback.tsx";
import { useSetup } from "./desk.ts";

export function StateBadge({ state }: { state: DeliveryState }) {
  return (
    <Badge tone={state === "signed" ? "good" : "doubt"} icon={state === "signed" ? Lock : undefined}>
      {t(`goods-in.states.${state}`)}
    </Badge>
  );
}

export function ShelfBadge({ expiry, on = today() }: { expiry: string | null; on?: string }) {
  const life = shelfLifeOf(expiry, on, useSetup()?.shortDays ?? 0);
  return life && <Badge tone={life === "expired" ? "bad" : "doubt"}>{t(`goods-in.shelf.${life}`)}</Badge>;
}

export const resultText = (result: string) => t(`goods-in.results.${result as "accepted"}`);

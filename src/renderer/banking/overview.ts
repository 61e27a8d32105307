import type { InferResponseType } from "hono/client";
import { t } from "i18next";
import type { Difference } from "../../domain/bank.ts";
import { act } from "../api/act.ts";
import { api } from "../api/client.ts";

export type Overview = InferResponseType<typeof api.bank.overview.$get>;
export type Line = Overview["lines"][number];
export type Receipt = Overview["receipts"][number];

export const isOpen = ({ state }: Line) => state === "missing" || state === "suggested";

export function match(lineIds: number[], documentIds: number[], difference?: Difference) {
  return act(() => api.bank.matches.$post({ json: { lineIds, documentIds, difference } }), t("banking.done.matched"));
}

import { useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import type { ExportFormat, Target } from "../../domain/exports.ts";
import { api, call } from "../api/client.ts";

export type Setup = InferResponseType<typeof api.exports.setup.$get>;

export const useSetup = () =>
  useQuery({ queryKey: ["exports", "setup"], queryFn: () => call(api.exports.setup.$get()) });

/** The formats that book to accounts. The others are tables of what is printed. */
export const TARGET_OF: Partial<Record<ExportFormat, Target>> = {
  xero: "xero",
  quickbooks: "quickbooks",
  "quickbooks-bank": "quickbooks",
  datev: "datev",
  beancount: "ledger",
  hledger: "ledger",
};

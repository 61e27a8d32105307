// The library's own short lists, which many screens offer as choices.
import { queryOptions, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import type { PaidFrom } from "../../domain/stored.ts";
import { api, call } from "./client.ts";

export const useCategories = () =>
  useQuery({ queryKey: ["categories"], queryFn: () => call(api.categories.$get()) }).data ?? [];

export const usePaidFrom = () =>
  useQuery({ queryKey: ["paidFrom"], queryFn: () => call(api["paid-from"].$get()) }).data ?? [];

export const suppliersQuery = queryOptions({ queryKey: ["suppliers"], queryFn: () => call(api.suppliers.$get()) });
export const useSuppliers = () => useQuery(suppliersQuery);

export const paidFromName = ({ name, kind }: PaidFrom) => name || t(`common.paidFromKinds.${kind}`);

export function useCategoryName(): (id: number | null) => string {
  const categories = useCategories();
  return (id) => categories.find((category) => category.id === id)?.name ?? t("common.noCategory");
}

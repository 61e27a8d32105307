import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { DocumentQuery } from "../../domain/stored.ts";
import { api, call } from "../api/client.ts";

/** Rows are loaded around the first in sight, in steps, so that a list of any length costs the same. */
const STEP = 40;

export function useRows(query: DocumentQuery, firstInSight: number) {
  const offset = Math.max(0, Math.floor(firstInSight / STEP - 0.5)) * STEP;
  const json = { ...query, offset, limit: 3 * STEP };
  return useQuery({
    queryKey: ["rows", json],
    queryFn: async () => ({ offset, ...(await call(api.documents.list.$post({ json }))) }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

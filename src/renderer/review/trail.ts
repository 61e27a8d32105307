// The list that a document was opened from, which decides what comes next and where Escape leads.

import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { navigate } from "wouter/use-hash-location";
import type { DocumentQuery } from "../../domain/stored.ts";
import { idsQuery } from "../api/documents.ts";
import { libraryStore } from "../api/status.ts";

export const TO_REVIEW: DocumentQuery = { statuses: ["review"], sort: "added" };

interface Trail {
  /** Null for a document opened by a link, after which comes only the way back. */
  query: DocumentQuery | null;
  backTo: string;
  /** Every id that the list has held since, in order, so that one can step back to a document just confirmed. */
  seen: number[];
}

const useTrailStore = libraryStore<Trail>({ query: TO_REVIEW, backTo: "/inbox", seen: [] });

export function openDocument(id: number, query: Trail["query"] = TO_REVIEW): void {
  const from = location.hash.slice(1);
  if (!from.startsWith("/review/")) useTrailStore.setState({ query, backTo: from, seen: [] });
  navigate(`/review/${id}`);
}

export function useTrail(id: number) {
  const { query, backTo, seen } = useTrailStore();
  // A list of work to do takes in what is read meanwhile, and comes round again to what was skipped. Any other stays
  // as it was when it was opened.
  const isOfDuplicates = Boolean(query?.isSuspectedDuplicate);
  const isWork = isOfDuplicates || query?.statuses?.includes("confirmed") === false;
  const {
    data: listed,
    isLoading,
    refetch,
  } = useQuery({ ...idsQuery(query ?? { limit: 0 }), staleTime: isWork ? 0 : "static", gcTime: 0 });
  const order = useMemo(() => [...new Set([...seen, ...(listed ?? [])])], [seen, listed]);
  const remaining = useMemo(() => new Set(listed), [listed]);
  useEffect(() => {
    if (order.length > seen.length) useTrailStore.setState({ seen: order });
  }, [order, seen]);

  const at = order.indexOf(id);
  const nextIn = (ids: Set<number>) => order.find((other, index) => index > at && ids.has(other));
  const next = nextIn(remaining);
  const afterThis = next ?? (isWork ? listed?.find((other) => other !== id) : undefined);
  const previous = order[at - 1];
  const go = (to: number | undefined) => navigate(to === undefined ? backTo : `/review/${to}`, { replace: true });

  /** Quick keys can outrun the list's end, and settling one duplicate settles its twin: then it is asked for afresh. */
  async function goOn() {
    if (!isWork || (next !== undefined && !isOfDuplicates)) return go(next);
    const { data = [] } = await refetch();
    go(nextIn(new Set(data)) ?? data.find((other) => other !== id));
  }

  return {
    position: at < 0 ? undefined : { number: at + 1, total: order.length },
    isLoading,
    isOfDuplicates,
    afterThis,
    goBack: () => go(undefined),
    goOn,
    goNext: next === undefined ? undefined : () => go(next),
    goPrevious: previous === undefined ? undefined : () => go(previous),
  };
}

export type TrailSteps = ReturnType<typeof useTrail>;

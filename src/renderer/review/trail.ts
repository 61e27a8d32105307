// The list that a document was opened from, which decides what comes next and where Escape leads.
import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { navigate } from "wouter/use-hash-location";
import { create } from "zustand";
import type { DocumentQuery } from "../../domain/stored.ts";
import { idsQuery } from "../api/documents.ts";
import { onLibraryChange } from "../api/status.ts";

export const TO_REVIEW: DocumentQuery = { statuses: ["review"], sort: "added" };

interface Trail {
  query: DocumentQuery;
  backTo: string;
  /** Every id that the list has held since, in order, so that one can step back to a document just confirmed. */
  seen: number[];
}

const useTrailStore = create<Trail>(() => ({ query: TO_REVIEW, backTo: "/inbox", seen: [] }));
onLibraryChange(() => useTrailStore.setState(useTrailStore.getInitialState()));

export function openDocument(id: number, query = TO_REVIEW): void {
  const from = location.hash.slice(1);
  if (!from.startsWith("/review/")) useTrailStore.setState({ query, backTo: from, seen: [] });
  navigate(`/review/${id}`);
}

export function useTrail(id: number) {
  const { query, backTo, seen } = useTrailStore();
  // A list of work to do takes in what is read meanwhile, and comes round again to what was skipped. Any other stays
  // as it was when it was opened.
  const isWork = query.isSuspectedDuplicate || query.statuses?.includes("confirmed") === false;
  const {
    data: listed,
    isPending,
    refetch,
  } = useQuery({ ...idsQuery(query), staleTime: isWork ? 0 : "static", gcTime: 0 });
  const order = useMemo(() => [...new Set([...seen, ...(listed ?? [])])], [seen, listed]);
  const remaining = useMemo(() => new Set(listed), [listed]);
  useEffect(() => {
    if (order.length > seen.length) useTrailStore.setState({ seen: order });
  }, [order, seen]);

  const at = order.indexOf(id);
  const isOther = (other: number) => other !== id && remaining.has(other);
  const next = order.find((other, index) => index > at && isOther(other));
  const afterThis = next ?? (isWork ? order.find(isOther) : undefined);
  const previous = order[at - 1];
  const go = (to: number | undefined) => navigate(to === undefined ? backTo : `/review/${to}`, { replace: true });

  /** At the end the list is asked for afresh, since quick keys can outrun it. */
  async function goOn() {
    go(next ?? (isWork ? (await refetch()).data?.find((other) => other !== id) : undefined));
  }

  return {
    position: at < 0 ? undefined : { number: at + 1, total: order.length },
    isPending,
    afterThis,
    goBack: () => go(undefined),
    goOn,
    goNext: next === undefined ? undefined : () => go(next),
    goPrevious: previous === undefined ? undefined : () => go(previous),
  };
}

export type TrailSteps = ReturnType<typeof useTrail>;

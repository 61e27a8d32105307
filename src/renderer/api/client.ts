import { QueryClient } from "@tanstack/react-query";
import { hc } from "hono/client";
import { t } from "i18next";
import { Failure, type FailureData } from "../../domain/failure.ts";
import type { Api } from "../../server/api.ts";

export async function reach(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request).catch((cause) => {
    throw new Failure("unreachable", t("common.unreachable"), { cause });
  });
  if (response.ok) return response;
  const { code, message }: FailureData = await response
    .json()
    .catch(() => ({ code: "internal", message: response.statusText }));
  throw new Failure(code, message);
}

/** Every request rejects with a `Failure` unless it succeeds. */
export const api = hc<Api>("/api", { fetch: reach });

export async function call<Data>(request: Promise<{ json(): Promise<Data> }>): Promise<Data> {
  return (await request).json();
}

// The core is on this computer, so being offline means nothing. It says when data changes: see status.ts.
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      refetchOnWindowFocus: false,
      retry: false,
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 60_000,
    },
    mutations: { networkMode: "always", onSuccess: (): void => void refresh() },
  },
});

/** Loads again whatever is on screen. Queries with a `staleTime` of "static" are left alone. */
export function refresh(): Promise<void> {
  // A document that is opened again must not show its old values first, since a key could act on them.
  queries.removeQueries({ queryKey: ["document"], type: "inactive" });
  return queries.invalidateQueries();
}

import { useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { api, call } from "../api/client.ts";

export type ModelEntry = InferResponseType<typeof api.models.$get>["models"][number];

/** Downloads are not in the library, so it announces no change for them. */
const LOOK_EVERY_MS = 1000;

export const useModels = () =>
  useQuery({ queryKey: ["models"], queryFn: () => call(api.models.$get()), refetchInterval: LOOK_EVERY_MS });

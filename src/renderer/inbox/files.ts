import { useQuery } from "@tanstack/react-query";
import type { StoredFile } from "../../domain/stored.ts";
import { api, call } from "../api/client.ts";

const isQueued = ({ state }: StoredFile) => state === "waiting" || state === "reading";

export function useInboxFiles() {
  const files: StoredFile[] = useQuery({ queryKey: ["files"], queryFn: () => call(api.files.$get()) }).data ?? [];
  return { queued: files.filter(isQueued), failed: files.filter((file) => !isQueued(file)) };
}

import { queryOptions } from "@tanstack/react-query";
import { t } from "i18next";
import type { Kind } from "../../domain/document.ts";
import type { Booking, DocumentQuery, Edit, StoredDocument } from "../../domain/stored.ts";
import { act } from "./act.ts";
import { api, call, queries } from "./client.ts";

export const byId = (id: number) => ({ param: { id: String(id) } });

export const documentQuery = (id: number) =>
  queryOptions({
    queryKey: ["document", id],
    queryFn: (): Promise<StoredDocument> => call(api.documents[":id"].$get(byId(id))),
  });

export const listQuery = (json: DocumentQuery) =>
  queryOptions({ queryKey: ["list", json], queryFn: () => call(api.documents.list.$post({ json })) });

export const idsQuery = (json: DocumentQuery) =>
  queryOptions({ queryKey: ["ids", json], queryFn: () => call(api.documents.ids.$post({ json })) });

export async function editDocument(id: number, edits: Edit[]): Promise<boolean> {
  const saved = await act(() => api.documents[":id"].edits.$post({ ...byId(id), json: { edits } }));
  if (!saved) return false;
  // A load that began before the edit would put the old value back.
  await queries.cancelQueries(documentQuery(id));
  queries.setQueryData(documentQuery(id).queryKey, saved.data);
  return true;
}

export type BookingChanges = Partial<Booking> & { kind?: Kind };

export function changeBookings(ids: number[], changes: BookingChanges, message?: string) {
  return act(() => api.documents.$patch({ json: { ids, changes } }), message);
}

/** Shows the change at once, since a list that is being typed into must not jump back between two keys. */
export async function changeBooking(id: number, changes: BookingChanges): Promise<boolean> {
  const { queryKey } = documentQuery(id);
  void queries.cancelQueries({ queryKey });
  queries.setQueryData(queryKey, (document) => document && { ...document, ...changes });
  const isSaved = Boolean(await changeBookings([id], changes));
  if (!isSaved) await queries.invalidateQueries({ queryKey });
  return isSaved;
}

export function actOnDocuments(action: "confirm" | "reopen" | "trash" | "restore", ids: number[]) {
  return act(
    () => api.documents[action].$post({ json: { ids } }),
    t(`documents.done.${action}`, { count: ids.length }),
  );
}

export const readAgain = (ids: number[]) => act(() => api.documents.reread.$post({ json: { ids } }));

export async function mergeDocuments(ids: number[]): Promise<number | undefined> {
  const message = t("documents.done.merge", { count: ids.length });
  return (await act(() => api.documents.merge.$post({ json: { ids } }), message))?.data.id;
}

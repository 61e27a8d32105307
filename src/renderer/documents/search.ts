import { navigate } from "wouter/use-hash-location";
import { create } from "zustand";
import type { DocumentQuery } from "../../domain/stored.ts";
import { onLibraryChange } from "../api/status.ts";

/** What the documents screen is showing. It outlives the screen, so that coming back from a document finds it as it was. */
export const useSearch = create<DocumentQuery>(() => ({}));

export const setSearch = (query: DocumentQuery) => useSearch.setState(query, true);
onLibraryChange(() => setSearch({}));

export function showDocuments(query: DocumentQuery): void {
  setSearch(query);
  navigate("/documents");
}

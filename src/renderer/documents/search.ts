import { navigate } from "wouter/use-hash-location";
import type { DocumentQuery } from "../../domain/stored.ts";
import { libraryStore } from "../api/status.ts";

/** What the documents screen is showing. It outlives the screen, so that coming back from a document finds it as it was. */
export const useSearch = libraryStore<DocumentQuery>({});

export const setSearch = (query: DocumentQuery) => useSearch.setState(query, true);

export function showDocuments(query: DocumentQuery): void {
  setSearch(query);
  navigate("/documents");
}

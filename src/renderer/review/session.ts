// What a person is in the middle of doing to one document: which slot has the caret, and what is typed but not saved.
import { createContext, use } from "react";
import { createStore, useStore } from "zustand";
import type { Box } from "../../domain/document.ts";
import type { Edit, StoredDocument } from "../../domain/stored.ts";
import { readValue } from "../i18n/values.ts";
import type { DialogName } from "./dialogs.tsx";
import type { Slot } from "./slots.ts";

export interface Draft {
  slot: Slot;
  text: string;
  /** Where on the page the text was taken from, if it was. */
  boxes?: Box[];
  /** Saving was tried, and the text is no value of the slot's kind. */
  isRefused?: boolean;
}

interface SessionState {
  activeKey: string | undefined;
  /** A draft stays until the library has it, so a failed save loses nothing. */
  drafts: Record<string, Draft | undefined>;
}

export function draftValue({ slot, text }: Draft): string | undefined {
  return readValue(slot.kind, text, slot.field?.value);
}

/** `apply` resolves to whether the library took the edit. The failure has been shown if not. */
export function createSession(apply: (edit: Edit) => Promise<boolean>) {
  const store = createStore<SessionState>(() => ({ activeKey: undefined, drafts: {} }));
  const saving = new WeakMap<Draft, Promise<boolean>>();

  function setDraft(key: string, draft: Draft | undefined) {
    store.setState(({ drafts }) => ({ drafts: { ...drafts, [key]: draft } }));
  }

  async function send(draft: Draft): Promise<boolean> {
    const { slot } = draft;
    const value = draftValue(draft);
    if (value === undefined) {
      setDraft(slot.key, { ...draft, isRefused: true });
      return false;
    }
    const isNothingNew = value === (slot.field?.value ?? "") && slot.field?.state !== "doubtful";
    const isSaved = isNothingNew || (await apply(slot.edit(value, draft.boxes)));
    if (isSaved && store.getState().drafts[slot.key] === draft) setDraft(slot.key, undefined);
    return isSaved;
  }

  async function save(key: string): Promise<boolean> {
    const draft = store.getState().drafts[key];
    if (!draft) return true;
    const result = saving.get(draft) ?? send(draft).finally(() => saving.delete(draft));
    saving.set(draft, result);
    return result;
  }

  return {
    store,
    /** The slots that have had the caret. */
    visited: new Set<string>(),
    setDraft,
    apply,
    save,
    saveAll: async () => (await Promise.all(Object.keys(store.getState().drafts).map(save))).every(Boolean),
  };
}

export type Session = ReturnType<typeof createSession>;

export interface Review {
  document: StoredDocument;
  slots: Map<string, Slot>;
  session: Session;
  confirm: () => void;
  trash: () => void;
  openDialog: (name: DialogName) => void;
}

export const ReviewContext = createContext<Review | undefined>(undefined);

export function useReview(): Review {
  const review = use(ReviewContext);
  if (!review) throw new Error("This belongs inside the review screen.");
  return review;
}

export function useSession<Part>(select: (state: SessionState) => Part): Part {
  return useStore(useReview().session.store, select);
}

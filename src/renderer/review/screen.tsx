import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { StoredDocument } from "../../domain/stored.ts";
import { actOnDocuments, documentQuery, editDocument } from "../api/documents.ts";
import { pageImageQuery } from "../api/pages.ts";
import { Loaded } from "../ui/feedback.tsx";
import { useKeys } from "../ui/keys.tsx";
import { useCloseWarning } from "../ui/use-close-warning.ts";
import { ReviewBar } from "./bar.tsx";
import { type DialogName, ReviewDialog } from "./dialogs.tsx";
import { doubts, focus, focusConfirm, focusRefused, focusSlot, gaps } from "./focus.ts";
import { ReviewForm } from "./form.tsx";
import { ItemGrid } from "./grid.tsx";
import { REVIEW_KEYS } from "./keys.ts";
import { ReviewPage } from "./page.tsx";
import { createSession, ReviewContext } from "./session.ts";
import { itemColumns, slotsOf } from "./slots.ts";
import { openDocument, type TrailSteps, useTrail } from "./trail.ts";
import "./review.css";
import "./values.css";

/** With more item columns than this, the grid lies under the page, where it has the width. */
const MOST_COLUMNS_BESIDE = 5;
/** In pixels. Focusing a box nearer the foot than this scrolls the form. */
const SCROLL_MARGIN = 80;

/** Keys meant for the next document must not alter the one that is being left. */
function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

function Review({ document, trail }: { document: StoredDocument; trail: TrailSteps }) {
  const { id } = document;
  const [session] = useState(() => createSession((edit) => editDocument(id, [edit])));
  const [dialog, openDialog] = useState<DialogName | undefined>(
    trail.isOfDuplicates && document.duplicates.length > 0 && !document.isTrashed ? "duplicates" : undefined,
  );
  const slots = useMemo(() => slotsOf(document), [document]);
  const isLeaving = useRef(false);

  /** Goes on only once all that was typed is in the library. */
  async function saveThen(next?: () => unknown) {
    if (isLeaving.current || !next) return;
    isLeaving.current = true;
    addEventListener("keydown", swallow, true);
    try {
      if (await session.saveAll()) await next();
      else requestAnimationFrame(focusRefused);
    } finally {
      removeEventListener("keydown", swallow, true);
      isLeaving.current = false;
    }
  }

  const confirmNow = () =>
    saveThen(async () => {
      if (document.status === "confirmed" || document.isTrashed) return trail.goOn();
      const passing = actOnDocuments("confirm", [id]);
      if (!trail.goNext || trail.isOfDuplicates) return (await passing) && trail.goOn();
      // The next is shown while the disk takes this one, which comes back if that fails.
      trail.goNext();
      passing.then((isPassed) => isPassed || openDocument(id));
    });
  /** Without its date or total a document would leave the inbox and reach no export, so each gap is shown once. */
  const confirm = () => focus(gaps().find(({ dataset }) => !session.visited.has(dataset.slot ?? ""))) || confirmNow();
  const trash = () => saveThen(async () => (await actOnDocuments("trash", [id])) && trail.goOn());

  // Once the last of its twins is settled, the pile of duplicates goes on to the next pair.
  const isSettled = dialog === "duplicates" && (document.isTrashed || document.duplicates.length === 0);
  const onSettled = useEffectEvent(() => {
    openDialog(undefined);
    if (trail.isOfDuplicates) saveThen(trail.goOn);
  });
  useEffect(() => void (isSettled && onSettled()), [isSettled]);

  useKeys({
    [REVIEW_KEYS.trash]: ({ repeat }) => repeat || document.isTrashed || trash(),
    [REVIEW_KEYS.compare]: () => document.duplicates.length > 0 && openDialog("duplicates"),
    [REVIEW_KEYS.confirm]: ({ target, repeat }) =>
      !(target instanceof Element && target.closest("button, a, textarea, summary")) && (repeat || confirm()),
    [REVIEW_KEYS.confirmNow]: ({ repeat }) => repeat || confirmNow(),
    [REVIEW_KEYS.next]: () => saveThen(trail.goNext),
    [REVIEW_KEYS.previous]: () => saveThen(trail.goPrevious),
    [REVIEW_KEYS.back]: () => saveThen(trail.goBack),
    [REVIEW_KEYS.split]: () => openDialog("split"),
    [REVIEW_KEYS.history]: () => openDialog("history"),
  });

  const focusFirst = useEffectEvent(() => {
    const [first] = doubts();
    // A doubtful address is no reason to scroll the total, or a warning, out of sight: it waits for Tab.
    if (document.sheets.length === 0) focusSlot("merchant");
    else if (
      first &&
      (first.closest(".review-items") || first.getBoundingClientRect().bottom < innerHeight - SCROLL_MARGIN)
    )
      focus(first);
    else focusConfirm();
  });
  useLayoutEffect(() => {
    focusFirst();
    return () => void session.saveAll();
  }, [session]);
  useCloseWarning(() => Object.values(session.store.getState().drafts).some(Boolean));

  // Decided once, so that the grid does not move from under the caret when a column is filled.
  const [hasManyColumns] = useState(() => itemColumns(document, []).length > MOST_COLUMNS_BESIDE);
  const isWide = hasManyColumns || document.kind === "shippingNote";
  return (
    <ReviewContext value={{ document, slots, session, confirm, trash, openDialog }}>
      <div className="review" data-document={id}>
        <ReviewBar trail={trail} saveThen={saveThen} />
        <ReviewPage />
        <ReviewForm hasItems={!isWide} />
        {isWide && (
          <div className="review-items">
            <ItemGrid />
          </div>
        )}
      </div>
      {dialog && <ReviewDialog name={dialog} document={document} onClose={() => openDialog(undefined)} />}
    </ReviewContext>
  );
}

function useFirstPage(document: StoredDocument | undefined) {
  const pageId = document?.sheets[0]?.pageId;
  return useQuery({ ...pageImageQuery(pageId ?? 0), enabled: pageId !== undefined });
}

/** Keeps the next document and its first page loaded and current, so that opening it takes one frame. */
function Ahead({ id }: { id: number }) {
  useFirstPage(useQuery(documentQuery(id)).data);
  return null;
}

export function ReviewScreen({ id }: { id: number }) {
  const trail = useTrail(id);
  const query = useQuery(documentQuery(id));
  const firstPage = useFirstPage(query.data);
  const isShown = query.data && !firstPage.isLoading;
  if (trail.isLoading) return null;
  return (
    <>
      <Loaded query={query}>{(document) => <Review key={id} document={document} trail={trail} />}</Loaded>
      {isShown && trail.afterThis && <Ahead id={trail.afterThis} />}
    </>
  );
}

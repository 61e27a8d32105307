import { useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { Files } from "lucide-react";
import { useRef } from "react";
import { flushSync } from "react-dom";
import { ROTATIONS, type StoredSheet, type Word } from "../../domain/stored.ts";
import { act } from "../api/act.ts";
import { api, call } from "../api/client.ts";
import { byId } from "../api/documents.ts";
import { findValue, showValue } from "../i18n/values.ts";
import { IconButton } from "../ui/button.tsx";
import type { Mark } from "../viewer/sheet-view.tsx";
import { Viewer } from "../viewer/viewer.tsx";
import { focusSlot } from "./focus.ts";
import { Inspector } from "./inspector.tsx";
import { useReview, useSession } from "./session.ts";

function rotate({ pageId, rotation }: StoredSheet) {
  const turned = ROTATIONS[ROTATIONS.indexOf(rotation) + 1] ?? 0;
  act(() => api.pages[":id"].$patch({ ...byId(pageId), json: { rotation: turned } }));
}

/** Chinese and Japanese put no space between words. */
const joinWords = (texts: string[]) => texts.join(" ").replace(/(?<=[\u3000-\u9fff]) (?=[\u3000-\u9fff])/g, "");

export function ReviewPage() {
  const { document, slots, session, openDialog } = useReview();
  const activeKey = useSession((state) => state.activeKey);
  const draftBoxes = useSession(({ drafts }) => drafts[activeKey ?? ""]?.boxes);
  const lastPick = useRef<{ key: string; words: Word[] }>(undefined);
  const { data: words = [] } = useQuery({
    queryKey: ["words", document.id],
    queryFn: (): Promise<Word[]> => call(api.documents[":id"].words.$get(byId(document.id))),
    enabled: activeKey !== undefined,
  });
  const active = slots.get(activeKey ?? "");

  const marks = [...slots.values()].flatMap(({ key, field }): Mark[] => {
    const isActive = key === activeKey;
    const boxes = (isActive && draftBoxes) || (field?.boxes ?? []);
    return boxes.map((box) => ({ ...box, key, isActive, state: field?.state ?? "typed" }));
  });

  function onChooseMark(key: string) {
    // A row far down a long grid is drawn only once it is the active one.
    flushSync(() => session.store.setState({ activeKey: key }));
    focusSlot(key);
  }

  function onPick(picked: Word[], isAdding: boolean) {
    if (!active) return;
    const { key, kind } = active;
    const all =
      isAdding && lastPick.current?.key === key ? [...new Set([...lastPick.current.words, ...picked])] : picked;
    lastPick.current = { key, words: all };
    const texts = all.map(({ text }) => text);
    const value = kind === "text" ? undefined : findValue(kind, texts);
    const boxes = all.map(({ page, quad }) => ({ page, quad }));
    session.setDraft(key, { slot: active, text: value ? showValue(kind, value) : joinWords(texts), boxes });
    session.save(key);
  }

  return (
    <div className="review-page">
      <Viewer
        sheets={document.sheets}
        lines={document.lines}
        marks={marks}
        picking={active && { words, onPick }}
        onChooseMark={onChooseMark}
        onRotate={rotate}
        tools={<IconButton icon={Files} label={t("review.pages.title")} onClick={() => openDialog("pages")} />}
      />
      {document.sheets.length > 0 && <Inspector />}
    </div>
  );
}

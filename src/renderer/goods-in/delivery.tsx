import { useQueries, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { ArrowLeft, ArrowRight, Camera, History, LockOpen, PenLine, Plus, Printer, ScanLine } from "lucide-react";
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { navigate } from "wouter/use-hash-location";
import { CHECKED_FIELDS, type CheckedField, type Delivery } from "../../domain/goods-in.ts";
import type { StoredDocument } from "../../domain/stored.ts";
import { documentQuery } from "../api/documents.ts";
import { pageImageQuery } from "../api/pages.ts";
import { formatMoment } from "../i18n/format.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Loaded, Notice, type Tone } from "../ui/feedback.tsx";
import { isTextBox, useKeys } from "../ui/keys.tsx";
import { Viewer } from "../viewer/viewer.tsx";
import { Arrival } from "./arrival.tsx";
import { StateBadge } from "./badges.tsx";
import { PackCamera } from "./camera.tsx";
import { focusNext, slotKey } from "./check.tsx";
import { changeDelivery, deliveriesQuery, deliveryQuery, sendScan, useDesk } from "./desk.ts";
import { HistoryDialog, SignDialog, UnlockDialog } from "./dialogs.tsx";
import { Lines } from "./lines.tsx";
import { PrintedRegister } from "./register.tsx";
import { ScanNotes } from "./scans.tsx";
import { CheckerButton } from "./staff.tsx";
import { useWedge } from "./wedge.ts";

const SCAN_TONES = { agrees: "good", differs: "bad", trace: "info", repeat: "doubt", failed: "bad" } satisfies Record<
  string,
  Tone
>;
/** A timer of this length runs after the page has been drawn from the data just set. */
const DRAWN_MS = 50;

/** Straight after signing it has the keyboard, so that Enter goes on with the day's notes. */
function NextDelivery({ takesFocus }: { takesFocus: boolean }) {
  const { data, isFetching } = useQuery({ ...deliveriesQuery, gcTime: 0 });
  const next = data?.find(({ state }) => state !== "signed");
  if (!next && isFetching) return null;
  return (
    <Button
      look="primary"
      icon={ArrowRight}
      autoFocus={takesFocus}
      onClick={() => navigate(`/goods-in/${next?.id ?? ""}`)}
    >
      {t(next ? "goods-in.next" : "common.done")}
    </Button>
  );
}

function stepFocus(step: number): boolean {
  const all = [...document.querySelectorAll<HTMLElement>("[data-slot-button]")];
  const at = all.indexOf(document.activeElement as HTMLElement);
  all[at + step]?.focus();
  return at >= 0;
}

function DeliveryView({ delivery, note }: { delivery: Delivery; note: StoredDocument }) {
  const { id, lines, state } = delivery;
  const { checker, isChoosing } = useDesk();
  const [dialog, setDialog] = useState<"sign" | "unlock" | "history" | "camera">();
  const [active, setActive] = useState<{ line: number; name?: CheckedField }>();
  const [lastScan, setLastScan] = useState<{ outcome: keyof typeof SCAN_TONES; position?: number }>();
  const pictures = useQueries({ queries: note.sheets.map(({ pageId }) => pageImageQuery(pageId)) });
  const isLocked = state === "signed";
  const [wasLocked] = useState(isLocked);
  const close = () => setDialog(undefined);

  useEffect(() => {
    if (!isLocked && !useDesk.getState().checker) useDesk.setState({ isChoosing: true });
  }, [isLocked]);
  useEffect(() => {
    // After the dialog that asked for the name has handed the keyboard back.
    const timer = checker && !isChoosing && !isLocked ? setTimeout(focusNext, DRAWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [checker, isChoosing, isLocked]);

  async function scan(text: string) {
    const reply = await sendScan(id, text, active?.line ?? lines[0]?.line);
    const position = reply?.delivery.lines.findIndex(({ line }) => line === reply.line) ?? -1;
    setLastScan({ outcome: reply?.outcome ?? "failed", position: position + 1 || undefined });
    if (!reply) return;
    // Enter must never confirm a value that has been scrolled out of sight, so the keyboard moves with the view.
    setTimeout(() => {
      const { outcome, line } = reply;
      if (outcome === "agrees" && line !== null && !isTextBox(document.activeElement)) focusNext(slotKey(line, "lot"));
      if (outcome !== "differs") return;
      document.querySelector<HTMLElement>("[data-slot-button]:focus")?.blur();
      document
        .querySelector(line === null ? ".difference" : `[data-line="${line}"]`)
        ?.scrollIntoView({ block: "nearest" });
    }, DRAWN_MS);
  }
  useWedge(scan);
  useKeys({ ArrowDown: () => stepFocus(1), ArrowUp: () => stepFocus(-1) });

  function onChooseMark(key: string) {
    flushSync(() => setActive({ line: Number.parseInt(key, 10) }));
    document.querySelector<HTMLElement>(`[data-slot-button="${key}"]`)?.focus();
  }

  const marks = lines.flatMap((line) =>
    CHECKED_FIELDS.flatMap((name) => {
      const isActive = active?.line === line.line && (active.name ?? "lot") === name;
      const state = line[`${name}Check`] ? "proven" : (line.printed[name]?.state ?? "likely");
      return (line.printed[name]?.boxes ?? []).map((box) => ({
        ...box,
        key: slotKey(line.line, name),
        state,
        isActive,
      }));
    }),
  );
  const checks = lines.flatMap(({ lotCheck, expiryCheck }) => [lotCheck, expiryCheck]);
  const scanNotice = (
    <div role="status">
      <Notice
        icon={ScanLine}
        tone={lastScan && SCAN_TONES[lastScan.outcome]}
        actions={
          dialog !== "camera" && (
            <IconButton isSmall icon={Camera} label={t("goods-in.scan.camera")} onClick={() => setDialog("camera")} />
          )
        }
      >
        {lastScan?.position && <b>{t("goods-in.inLines", { count: 1, lines: lastScan.position })} </b>}
        {t(`goods-in.scan.after.${lastScan?.outcome ?? "none"}`)}
      </Notice>
    </div>
  );

  return (
    <div className="screen">
      <header className="screen-header">
        <IconButton icon={ArrowLeft} label={t("goods-in.tabs.deliveries")} onClick={() => navigate("/goods-in")} />
        <div className="grow">
          <h1 className="clip">{delivery.supplier ?? t("common.kinds.shippingNote")}</h1>
          <p className="muted row">
            <StateBadge state={state} />
            {delivery.signedAt
              ? `${delivery.checker} · ${formatMoment(delivery.signedAt)}`
              : t("goods-in.progress", { done: checks.filter(Boolean).length, all: checks.length })}
          </p>
        </div>
        <IconButton icon={History} label={t("goods-in.history")} onClick={() => setDialog("history")} />
        <IconButton icon={Printer} label={t("goods-in.print")} onClick={() => print()} />
        <CheckerButton />
        <Button
          key={state}
          data-sign
          look={isLocked ? "plain" : "primary"}
          icon={isLocked ? LockOpen : PenLine}
          onClick={() => setDialog(isLocked ? "unlock" : "sign")}
        >
          {t(isLocked ? "goods-in.unlock" : "goods-in.sign")}
        </Button>
        {isLocked && <NextDelivery takesFocus={!wasLocked} />}
      </header>
      <div className="goods-desk">
        <div className="goods-record">
          {!isLocked && scanNotice}
          <div className="stack goods-lines">
            {note.duplicates.length > 0 && <Notice tone="doubt">{t("goods-in.duplicate")}</Notice>}
            {!isLocked && note.checks.some(({ passed }) => !passed) && (
              <Notice tone="doubt">{t("goods-in.checksFail")}</Notice>
            )}

            <ScanNotes delivery={delivery} />
            <Lines
              {...{ delivery, note }}
              from={[active?.line, lines[(lastScan?.position ?? 0) - 1]?.line]}
              isPictureReady={pictures.every(({ isPending }) => !isPending)}
              onFocus={(line, name) => setActive({ line, name })}
            />
            {!isLocked && (
              <Button icon={Plus} onClick={() => changeDelivery(id, { op: "add" })}>
                {t("goods-in.addLine")}
              </Button>
            )}
          </div>
        </div>
        <div className="goods-record">
          <Arrival delivery={delivery} />
          {note.sheets.length > 0 && (
            <div className="card goods-note">
              <Viewer sheets={note.sheets} lines={note.lines} marks={marks} onChooseMark={onChooseMark} />
            </div>
          )}
        </div>
      </div>
      <PrintedRegister deliveries={[delivery]} />
      {dialog === "sign" && <SignDialog delivery={delivery} onClose={close} />}
      {dialog === "unlock" && <UnlockDialog delivery={delivery} onClose={close} />}
      {dialog === "history" && <HistoryDialog delivery={delivery} onClose={close} />}
      {dialog === "camera" && (
        <PackCamera onScan={scan} onClose={close}>
          {lastScan && scanNotice}
        </PackCamera>
      )}
    </div>
  );
}

export function DeliveryScreen({ id }: { id: number }) {
  const [delivery, note] = [useQuery(deliveryQuery(id)), useQuery(documentQuery(id))];
  return (
    <Loaded query={delivery}>
      {(record) => <Loaded query={note}>{(read) => <DeliveryView delivery={record} note={read} />}</Loaded>}
    </Loaded>
  );
}

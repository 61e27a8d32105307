import { t } from "i18next";
import { ArrowRight, CheckCheck, CircleCheck, Copy, HardDrive, ShieldCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { navigate } from "wouter/use-hash-location";
import type { DocumentQuery } from "../../domain/stored.ts";
import { queries } from "../api/client.ts";
import { idsQuery } from "../api/documents.ts";
import { useOpenLibrary } from "../api/status.ts";
import { ConfirmReadyDialog } from "../documents/confirm-ready.tsx";
import { DocumentList } from "../documents/list.tsx";
import { failureText } from "../i18n/failures.ts";
import { formatNumber } from "../i18n/format.ts";
import { useUploads } from "../intake/upload.ts";
import { openDocument, TO_REVIEW } from "../review/trail.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Notice } from "../ui/feedback.tsx";
import { Screen } from "../ui/layout.tsx";
import { toastFailure } from "../ui/toast.tsx";
import { FailedFiles } from "./failed-files.tsx";
import { Latest } from "./latest.tsx";
import { Welcome } from "./welcome.tsx";
import "./inbox.css";

const PILES = {
  review: { query: TO_REVIEW, icon: TriangleAlert, tone: "doubt" },
  ready: { query: { statuses: ["ready"], sort: "added" }, icon: ShieldCheck, tone: "good" },
  duplicates: { query: { isSuspectedDuplicate: true, sort: "total" }, icon: Copy, tone: "info" },
} satisfies Record<string, { query: DocumentQuery; icon: unknown; tone: string }>;
type Pile = keyof typeof PILES;
const PILE_NAMES = Object.keys(PILES) as Pile[];

function PileChoice({
  pile,
  count,
  isChosen,
  onChoose,
}: {
  pile: Pile;
  count: number;
  isChosen: boolean;
  onChoose: () => void;
}) {
  const { icon: Icon, tone } = PILES[pile];
  return (
    <label className="pile card row" data-tone={count > 0 ? tone : "neutral"}>
      <input type="radio" name="pile" className="unseen" checked={isChosen} onChange={onChoose} />
      <Icon />
      <span className="grow">
        <b className="digits block">{formatNumber(count)}</b>
        <span className="clip block">{t(`inbox.piles.${pile}`)}</span>
      </span>
    </label>
  );
}

export function InboxScreen() {
  const open = useOpenLibrary((library) => library);
  const isUploading = useUploads(({ waiting }) => waiting > 0);
  const [path] = useLocation();
  const chosen = PILE_NAMES.find((name) => path.endsWith(`/${name}`));
  const [order, setOrder] = useState<DocumentQuery>({});
  const [isConfirming, setConfirming] = useState(false);
  if (!open) return null;
  const { counts, queue } = open;
  const pile = chosen ?? PILE_NAMES.find((name) => counts[name] > 0) ?? "review";
  const query = { ...PILES[pile].query, ...order };
  const isReading = queue.remaining > 0 || isUploading;

  if (counts.all === 0 && !isReading) {
    return (
      <Screen title={t("inbox.title")}>
        <FailedFiles />
        <Welcome />
      </Screen>
    );
  }

  function startReviewing() {
    const toReview = { ...TO_REVIEW, ...order };
    queries.fetchQuery(idsQuery(toReview)).then(([id]) => id && openDocument(id, toReview), toastFailure);
  }

  const actions = (
    <>
      <Button
        look={counts.review > 0 || counts.ready === 0 ? "plain" : "primary"}
        icon={CheckCheck}
        disabled={counts.ready === 0}
        onClick={() => setConfirming(true)}
      >
        {t("documents.confirmReady.button")}
      </Button>
      {counts.review > 0 && (
        <Button
          look="primary"
          icon={ArrowRight}
          keys={pile === "review" ? "Enter" : undefined}
          onClick={startReviewing}
        >
          {t("inbox.start")}
        </Button>
      )}
    </>
  );
  const empty = (
    <EmptyState
      icon={CircleCheck}
      title={t(`inbox.none.${pile}`)}
      text={t(isReading ? "inbox.stillReading" : `inbox.about.${pile}`)}
    />
  );
  return (
    <Screen title={t("inbox.title")} actions={actions}>
      <FailedFiles />
      <div className="inbox">
        <div className="piles" role="radiogroup" aria-label={t("inbox.title")}>
          {PILE_NAMES.map((name) => (
            <PileChoice
              key={name}
              pile={name}
              count={counts[name]}
              isChosen={name === pile}
              onChoose={() => navigate(`/inbox/${name}`, { replace: true })}
            />
          ))}
        </div>
        <DocumentList query={query} onSort={setOrder} empty={empty} />
        <Latest>
          {open.backupProblem && (
            <Notice tone="bad">
              <p className="small">
                {t("inbox.backupFailed")} {failureText(open.backupProblem)}
              </p>
            </Notice>
          )}
          {open.needsBackupFolder && (
            <Notice tone="info" icon={HardDrive}>
              <p className="small">{t("inbox.backup")}</p>
              <Button isSmall onClick={() => navigate("/settings/backups")}>
                {t("settings.backups.choose")}
              </Button>
            </Notice>
          )}
        </Latest>
      </div>
      {isConfirming && <ConfirmReadyDialog onDone={() => setConfirming(false)} onClose={() => setConfirming(false)} />}
    </Screen>
  );
}
